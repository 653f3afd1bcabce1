#!/usr/bin/env bats
# csvderive's expressions.
# shellcheck disable=SC2016

load ../../lib/helpers

ROW='a,b,none,word,big,padded\n7,2,,gemm_f16,9007199254740993," X y "\n'

# are EXPRESSION VALUE...: on ROW, each expression has the value after it, _ being missing.
are() {
	while (($#)); do
		try "csvderive -e $(printf '%q' "v = $1")" "$ROW"
		succeeds
		same "$(cells v)" "$2"
		shift 2
	done
}

@test "precedence, and floored division" {
	are '1 + 2 * 3' 7 'a / b' 3.5 '-2 ** 2' -4 '2 ** 3 ** 2' 512 '2 ** -1' 0.5 'a - b - 1' 4 \
		'-a // b' -4 '-a % b' 1 'a % -b' -1 '7.5 // 2' 3 '7.5 % 2' 1.5 '!0 + 1' 2 \
		'1 || 0 && 0' 1 '0 ? 1 : 0 ? 2 : 3' 3
}

@test "whole numbers are exact in 64 bits, and overflow to double" {
	are 'big - 9007199254740992' 1 'big + 2' 9007199254740995 'big * 1000' 9007199254740993000 \
		'big % 10' 3 'big // 3' 3002399751580331 'big > 9007199254740992' 1 '3 ** 39' 4052555153018976267 \
		'9223372036854775807 + 1' 9223372036854776000 '(-9223372036854775807 - 1) // -1' 9223372036854776000 \
		'max(big, 1)' 9007199254740993 'big - 5.0' 9007199254740988 '1e+3 + 1e-3' 1000.001
}

@test "missing operands and impossible results are missing; && and || follow SQL" {
	are 'none + 1' _ 'none ** 0' _ 'none > 1' _ '!none' _ 'a / 0' _ 'a % 0' _ 'sqrt(-1)' _ 'log(0)' _ \
		'none && 0' 0 'none && 1' _ 'none || 1' 1 'none || 0' _ 'none ? 1 : 2' _ missing _ \
		'present(none)' 0 'present(word)' 1 'coalesce(none, missing, b)' 2
}

@test "functions of numbers" {
	are 'abs(-a)' 7 'sqrt(16)' 4 'exp(0)' 1 'log(1)' 0 'log2(1024)' 10 'log10(0.001)' -3 \
		'floor(-2.5)' -3 'ceil(2.1)' 3 'round(2.5)' 3 'round(-2.5)' -3 'round(3.14159, 2)' 3.14 \
		'round(1.005, 2)' 1.01 'round(-0.285, 2)' -0.29 'round(1250, -2)' 1300 'round(1.25e-7, 8)' 1.3e-7 'round(a, none)' _ \
		'min(a, none, b)' 2 'max(a, none, b)' 7 'mean(a, none, b)' 4.5 'median(a, b, 100)' 7 'min(none, none)' _
}

@test "functions of text" {
	are 'startswith(word, "gemm")' 1 'endswith(word, "f32")' 0 'contains(word, "m_f")' 1 \
		'match(word, "^g.*_(f|bf)16$")' 1 'lower(trim(padded))' 'x y' 'concat(word, ":", a * b)' gemm_f16:14 \
		'word == "gemm_f16"' 1 'word < "h"' 1 "word != 'it''s'" 1 'none == ""' 1 'concat(word, none)' _
}

@test "Slurm's times" {
	are 'seconds("1-02:03:04")' 93784 'seconds("03:04.5")' 184.5 'seconds("02:03:04")' 7384 \
		'seconds("2-12")' 216000 'seconds(a)' 7 'seconds(none)' _
	try "csvderive -e 'v = seconds(word)'" "$ROW"
	fails 1 'stdin:2' gemm_f16 1-02:03:04
}

@test "a branch that is not taken cannot fail" {
	are 'a > 0 ? a : word + 1' 7 '0 && word > 1' 0 'coalesce(a, word + 1)' 7
	try "csvderive -w 'x != \"FAILED\"' -e 'y = x * 2'" 'id,x\na,FAILED\nb,4\n'
	succeeds
	same "$(cells y)" 8
}

@test "backquotes, and col() for a column that may be absent" {
	try "csvderive -e '\`time (s)\` = \`time (ms)\` / 1000' -e 'v = col(\"gone\")'" 'id,time (ms)\na,500\nb,250\n'
	warns gone
	same "$(wc -l <<<"$stderr")" 1
	same "$(cells 'time (s)'), $(cells v)" '0.5 0.25, _ _'
}

@test "a syntax error is bad usage, and points at its token" {
	try "csvderive -e 'v = a + * b'" "$ROW"
	fails 2
	line=$(tail -n 2 <<<"$stderr" | head -n 1) caret=$(tail -n 1 <<<"$stderr")
	same "${line:${#caret}-1:1}${caret: -1}" '*^'
	for slip in 'a = 1|==' 'a ^ 2|**' 'a and b|&&' 'sqr(a)|sqrt' 'sum(a)|-g' 'match(word, "(")|regular' '1 < a < 9|&&' \
		'abs(a, b)|takes 1 argument' 'a ? b|the :' 'word == "x|not closed' 'col(word)|col'; do
		try "csvderive -w '${slip%|*}'" "$ROW"
		fails 2 "${slip#*|}"
	done
}

@test "*= is refused, and a roofline column says when it is set" {
	try "csvderive -e 'a *= 2'" "$ROW"
	fails 2 'no *='
	try "csvderive -w 'tflops > 1'" 'flop,bytes,time_us\n1,1,1\n'
	fails 1 'second csvderive'
}

@test "an unknown column is bad data" {
	try "csvderive -e 'v = wird'" "$ROW"
	fails 1 wird 'did you mean word'
}

@test "seeded random expressions agree with awk" {
	awk -f "$ROOT/tests/cmd/csvderive/expressions.awk"
	try 'csvderive -f steps -o got table'
	succeeds
	awk -F '\t' -f oracle.awk table >want
	try "awk -F '\t' 'NR > 1 { for (i = 4; i <= NF; i++) print \$i }' got | paste - want |
		awk -F '\t' '\$1 == \"\" || (\$1 - \$2) ^ 2 > 1e-24 * \$2 ^ 2 { print } END { print NR }'"
	prints 12000
}

@test "whole numbers from 2^63 to 2^64 subtract, compare and print exactly" {
	are '0xffffffff81000021 - 0xffffffff81000000' 33 '0xffffffff81000000 - 0xffffffff81000021' -33 \
		'18446744073709551615 - 1' 18446744073709551614 '9223372036854775809 - big' 9214364837600034816 \
		'0xffffffffffffffff % 64' 63 '0xffffffffffffffff // 4096' 4503599627370495 \
		'0xfffffffffffffff1 > 0xfffffffffffffff0' 1 '0xffffffffffffffff + 1' 18446744073709552000
	try "csvderive -g '' -e 'span = max(at) - min(at)' -e 'low = min(at)'" \
		'at\n0xffffffff81000021\n18446744071578845187\n0xffffffff81000010\n'
	succeeds && prints 'span\tlow\n30\t18446744071578845187'
}

@test "sizes, dates and types, as Slurm and libraries write them" {
	are 'bytes("1234K")' 1263616 'bytes("1.5G")' 1610612736 'bytes("1000Mc", 4, 1)' 4194304000 'bytes(a)' 7 \
		'bytes("2 KiB")' 2048 'bytes(none)' _ 'seconds("UNLIMITED")' _ 'seconds("Partition_Limit")' _ \
		'seconds("1.005 ms")' 0.001005 'epoch("2026-03-01T12:00:00")' 1772366400 'epoch("1970-01-02")' 86400 \
		'epoch("2026-03-01 13:00:00.5+01:00")' 1772366400.5 'epoch("Unknown")' _ \
		'sizeof("torch.bfloat16")' 2 'sizeof("fp4")' 0.5 'sizeof("complex128")' 16 'sizeof(none)' _
	for slip in 'bytes("12X")' 'bytes("K")' 'epoch("2026-02-30")' 'epoch(a)' 'sizeof(word)'; do
		try "csvderive -e 'v = $slip'" "$ROW"
		fails 1 'stdin:2' ' is not a '
	done
}

@test "convert takes a unit from the cell, or else from its second argument" {
	are 'convert("1.005 ms", "us")' 1005 'convert("2GiB", "MB")' 2147.483648 'convert(a, "s", "ms")' 7000 \
		'convert("90 min", "s", "h")' 1.5 'convert("8 Gb/s", "GB/s")' 1 'convert(none, "us")' _ \
		'convert("2.4 kFLOPs/Bytes", "FLOP/B")' 2400
	try "csvderive -e 'v = convert(a, \"us\")'" "$ROW"
	fails 1 '"7" is not given with a unit'
	try "csvderive -e 'v = convert(\"4 GB\", \"us\")'" "$ROW"
	fails 1 'from "GB" to "us"'
}

@test "extract gives the first group or else the match, as a number where one is needed" {
	are 'extract(word, "_f([0-9]+)")' 16 'extract(word, "[a-z]+")' gemm 'extract(word, "x")' _ \
		'extract(word, "(x)?gemm")' _ '2 * extract(word, "[0-9]+")' 32 'extract(none, ".*")' _ \
		'extract(word, "[0-9]+") > extract("n2", "[0-9]")' 1 'match(word, "[0-9]+") + extract(word, "[0-9]+")' 17 \
		'short("void lib::axpy<float>(int)")' axpy 'short(none)' _ 'optional("gone", "B", "a")' 2 'optional("gone")' _
	for slip in 'extract(word, "(")|regular' 'extract(word, "\d+")|[0-9]' 'convert(a, "weeks")|not a unit' \
		'optional(a)|in quotes' 'assume(1, a)|in quotes' 'quantile(a, 90)|from 0 to 1' 'quantile(a)|from 0 to 1' \
		'file()|first(file())'; do
		try "csvderive -g word,a -e 'v = ${slip%|*}'" "$ROW"
		fails 2 "${slip#*|}"
	done
}

@test "file() names each row's own file" {
	printf 'x\n1\n2\n' >2nodes.csv
	printf 'x\n3\n' >$'16\tnodes.csv'
	try "csvderive -e 'f = file()' -g f -e 'x = sum(x)' 2nodes.csv 16*.csv"
	succeeds && prints 'f\tx\n2nodes.csv\t3\n16\\tnodes.csv\t3'
}
