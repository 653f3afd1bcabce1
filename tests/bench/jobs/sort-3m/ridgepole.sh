#!/bin/sh
exec csvderive --no-roofline --sort -time_us "$INPUT"
