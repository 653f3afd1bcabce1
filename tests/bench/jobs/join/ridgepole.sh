#!/bin/sh
exec tsvjoin -k job --with "$INPUT.jobs" "$INPUT"
