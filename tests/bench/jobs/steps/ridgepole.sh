#!/bin/sh
exec stepfind -k benchmark -x night "$INPUT"
