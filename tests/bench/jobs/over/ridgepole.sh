#!/bin/sh
exec csvderive --no-roofline --over job -e 'share = time_us / sum(time_us)' "$INPUT"
