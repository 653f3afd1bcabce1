#!/bin/sh
exec stepfind -x night "$INPUT"
