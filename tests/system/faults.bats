#!/usr/bin/env bats
# When the machine fails a program: a clear error and nothing lost, never a crash.
# shellcheck disable=SC2030,SC2031,SC2317 # try and each_job set variables and call check

load ../lib/helpers
load ../lib/programs

listing() { find . -mindepth 1 | sort | cut -c 3- | paste -s -d ' ' -; }

only_old_file_remains() {
	same "$(listing)" out
	same "$(<out)" old
}

rows() { awk -v count="$1" 'BEGIN { print "a,b"; for (i = 1; i <= count; i++) print i "," i % 997 }'; }

needs_plain_user() { [[ $EUID != 0 ]] || skip 'root may write anywhere'; }

# Starts csvderive -o out on a pipe that stays open, and waits until it has written some rows.
start_writing() {
	mkfifo ../pipe
	set -m # or the shell would have it ignore INT and QUIT
	(ulimit -c 0 && exec "$@" csvderive -j 2 -o out ../pipe) 3>&- &
	writer=$!
	set +m
	exec 7>../pipe
	rows 200000 | tr , '\t' >&7
	for _ in {1..600}; do
		[[ $(find . -name '.csvderive*' -size +0) ]] && return
		sleep 0.05
	done
	return 1
}

end_writing() {
	exec 7>&-
	status=0
	wait "$writer" || status=$?
	rm ../pipe
}

@test "a full disk is status 1, on standard output and under -o" {
	[[ -c /dev/full ]] || skip 'needs /dev/full'
	check() {
		try "$job ../input >/dev/full"
		fails 1 "$tool: standard output: cannot write: No space left"
		try "$job -o /dev/full ../input"
		fails 1 "$tool: /dev/full: cannot write: No space left"
		try "$tool --help >/dev/full"
		fails 1 'No space left'
	}
	each_job check
}

@test "a disk that fills part of the way through leaves the old file" {
	check() {
		echo old >out
		try "(ulimit -f 1 && exec $job -o out ../input) 2>&1 | cat >&2"
		fails 1 "$tool: out: cannot write: File too large"
		only_old_file_remains
	}
	each_job check
}

@test "a closed pipe ends a program quietly, whether or not SIGPIPE was ignored" {
	check() {
		mkfifo pipe
		for action in - "''"; do
			try "exec 7<>pipe 8>pipe 7<&-; trap $action PIPE; $job ../input >&8; echo \$?"
			succeeds
			prints 141
		done
	}
	each_job check
}

@test "a reader that leaves early stops all the threads" {
	rows 600000 >rows.csv
	try 'csvderive -j 4 -e c=a+b rows.csv | head -n 2'
	same "$status:$stderr" 141:
	prints 'a\tb\tc\n1\t1\t2'
}

@test "a signal during -o leaves the old file, and ends the program as that signal" {
	echo old >out
	for signal in HUP INT QUIT TERM USR1 USR2 XCPU ALRM; do
		# No shell can bring back a signal that was ignored when it started, as under nohup.
		bash -c "ulimit -c 0; kill -$signal \$\$" 2>/dev/null && continue
		start_writing
		kill "-$signal" "$writer"
		end_writing
		same "$(kill -l "$status")" "$signal"
		only_old_file_remains
	done
}

@test "KILL during -o leaves the old file, and does not hinder the next run" {
	echo old >out
	start_writing
	kill -KILL "$writer"
	end_writing
	same "$(<out)" old
	try 'csvderive -o out && cat out' 'a,b\n1,2\n'
	prints 'a\tb\n1\t2'
}

@test "under nohup, a hang-up does not stop the work" {
	start_writing nohup
	kill -HUP "$writer"
	end_writing
	same "$status" 0
	rows 200000 | tr , '\t' | cmp - out
}

@test "bad input under -o leaves the old file" {
	check() {
		echo old >out
		try "(cat ../input; echo '#error upstream: no luck') | $job -o out"
		fails 1 "$tool: "
		only_old_file_remains
	}
	each_job check
}

@test "an input that is also standard output is refused before anything is written" {
	check() {
		cp ../input out
		ln out link
		for way in '../input link >>out' '<out >>out' '-o /dev/fd/7 out 7>>out'; do
			try "ulimit -f 9000; $job $way"
			fails 1 "$tool: " 'also the output'
			cmp out ../input
		done
	}
	each_job check
	try 'echo a,b >log; csvderive log -o out >>log'
	succeeds
}

@test "a group of files is all old or all new" {
	save="'$BUILD/unit/base/output'"
	echo old >out
	try "$save out fresh absent/file"
	fails 1 'absent/file: cannot write'
	only_old_file_remains
	try "$save blocked out fresh '!blocked'; echo \$?; rmdir blocked"
	warns 'blocked: cannot write' && prints 1
	only_old_file_remains
	try "$save out fresh && cat out fresh"
	succeeds && prints 'new\nnew'
	same "$(listing)" 'fresh out'
}

@test "four threads need little more address space than one" {
	needs_ulimit
	rows 200000 >rows.csv
	for limit in 150000 210000; do # a thread's own heap would reserve 64 MiB
		try "{ cat rows.csv; awk 'BEGIN { for (s = \"x\"; length(s) < 1e7;) s = s s; print 0 \",\" substr(s, 1, 1.4e7) }'; } |
			(ulimit -v $limit; csvderive -j 4 -g a -e 'b = first(b)') | wc -l"
		succeeds && prints 200002
	done
}

@test "-o writes the same bytes as standard output, and only a row filter may replace its own input" {
	check() {
		cp ../input out
		try "$job -o out out"
		if [[ $tool != @(csvderive|roofceil|tsvjoin) ]]; then
			fails 1 'out: this input is also the output'
			cmp out ../input
			try "$job -o out ../input"
		fi
		succeeds
		prints ''
		cmp out ../whole
		same "$(listing)" out
	}
	each_job check
}

@test "-o follows links, and keeps the mode" {
	check() {
		mkdir far
		echo old >far/file
		chmod 604 far/file
		ln -s file far/link
		ln -s far/link out
		try "umask 077; $job -o out ../input"
		succeeds
		cmp far/file ../whole
		same "$(stat -c %A far/file far/link out | cut -c 1-10 | xargs)" \
			'-rw----r-- lrwxrwxrwx lrwxrwxrwx'
		same "$(listing)" 'far far/file far/link out'
	}
	each_job check
}

@test "-o makes the file that a link awaits, with the umask's mode, and refuses a ring of links" {
	ln -s "$PWD/new" out
	try 'umask 027; csvderive -o out' 'a,b\n1,2\n'
	succeeds
	same "$(stat -c %a new)" 640
	ln -s ring ring
	try 'csvderive -o ring' 'a,b\n1,2\n'
	fails 1 'ring: cannot write'
	same "$(listing)" 'new out ring'
}

@test "-o keeps the owner and the group where it may" {
	echo old >out
	chown 12345:23456 out 2>/dev/null || skip 'needs root'
	try 'csvderive -o out' 'a,b\n1,2\n'
	succeeds
	same "$(stat -c %u:%g out)" 12345:23456
}

@test "-o writes into a FIFO, and leaves it one" {
	check() {
		mkfifo -m 620 out
		try "cat out >copy & $job -o out ../input && wait"
		succeeds
		cmp copy ../whole
		same "$(stat -c %A out)" prw--w----
	}
	each_job check
}

@test "-o with the name of an open descriptor adds to what >> kept" {
	for way in '- >>' '/dev/stdout >>' '/dev/stderr 2>>' '/dev/fd/1 >>' '/proc/self/fd/7 7>>'; do
		echo old >out
		try "csvderive -o $way out && cat out" 'a,b\n1,2\n'
		succeeds
		prints 'old\na\tb\n1\t2'
	done
}

@test "-o names a missing folder, and a folder in the file's place" {
	check() {
		try "$job -o absent/out ../input"
		fails 1 "$tool: absent/out: " 'No such file'
		try "$job -o . ../input"
		fails 1 "$tool: .: " 'Is a directory'
		same "$(listing)" ''
	}
	each_job check
}

@test "-o does not replace a file that is read-only, or is in a read-only folder" {
	needs_plain_user
	echo old >out
	chmod 444 out
	try 'csvderive -o out' 'a,b\n1,2\n'
	fails 1 'out: cannot write: Permission denied'
	chmod 644 out
	try 'chmod 555 .; trap "chmod 755 ." EXIT; csvderive -o out' 'a,b\n1,2\n'
	fails 1 'out: cannot write in its folder: Permission denied'
	only_old_file_remains
}

@test "with standard error closed, warnings do not land in the output" {
	try 'csvderive -o out 2>&- && cat out' 'a\tb\n1\t2\n3\n'
	succeeds
	prints 'a\tb\n1\t2\n3\t'
}

@test "closed standard input or output, and input that cannot be read, are status 1" {
	check() {
		try "$job <&-"
		fails 1 "$tool: " 'Bad file descriptor'
		try "$job <../input >&-"
		fails 1 "$tool: standard output: " 'Bad file descriptor'
		try "$job absent.csv"
		fails 1 "$tool: absent.csv: " 'No such file'
	}
	each_job check
}

@test "a pipe that cannot be kept for a second pass names TMPDIR, and leaves no copy" {
	rows 200000 >../rows.csv
	mkdir spool
	fit='polyfit -x a -y b --points'
	try "cat ../rows.csv | TMPDIR=absent $fit"
	fails 1 'in absent: No such file' 'set TMPDIR'
	try "cat ../rows.csv | (ulimit -f 100 && TMPDIR=spool exec $fit)"
	fails 1 'in spool: File too large' 'set TMPDIR'
	same "$(listing)" spool
}

@test "a folder of results that cannot be made is status 1" {
	touch file
	try "$(job loao-eval) --outdir file/study" "$(job_input loao-eval)"
	fails 1 'file: cannot make this folder: Not a directory'
	try "shapecount '$ROOT/examples/dataset_synthetic' | svgplot --gallery file"
	fails 1 'file: cannot make this folder: Not a directory'
}

# Raises ulimit -v from where the program can just be loaded until the command has worked
# twice.  Each run gives the right bytes, or says "out of memory" and leaves the old file.
sweep_memory() {
	local limit=512 step=128 refusals=0 successes=0
	until bash -c "ulimit -c 0 -v $limit; ${1%% *} --version; exit" >/dev/null 2>&1; do
		((limit += 512, limit < 100000))
	done
	for ((limit += 128; successes < 2; limit += step, step += step / 2)); do
		echo old >out
		try "ulimit -v $limit; $1 -j 4 -o out"
		if ((status == 0)); then
			cmp out ../whole
			((++successes))
		else
			fails 1 "${1%% *}: " memory
			only_old_file_remains
			((++refusals, limit < 4000000))
		fi
	done
	echo "$refusals refusals"
	((refusals >= ${2-0}))
}

@test "every program survives a sweep of ulimit -v" {
	needs_ulimit
	check() { sweep_memory "$job ../input"; }
	each_job check
}

@test "so do the jobs whose memory grows with their input" {
	needs_ulimit
	rows 60000 >../rows.csv
	rows 500 >../few.csv
	awk 'BEGIN { print "Address"; for (i = 0; i < 10000; i++) print i * 307 }' >../trace.csv
	echo 'where match(a, "^(1|2)+.7$")' >../steps
	for command in 'csvderive -g a -e m=median(b) ../rows.csv' 'shapecount -k a,b ../rows.csv' \
		'csvderive -f ../steps ../rows.csv' \
		'polyfit -q -g b -x a -y a --points ../rows.csv' 'svgplot -x a -y b ../rows.csv' \
		'svgplot -T png --dpi 60 -x a -y b ../few.csv' 'addr2rgb -m 1000 -n 2000 -w 16 -t heat ../trace.csv'; do
		$command >../whole
		read -ra words <<<"$command"
		sweep_memory "$(printf '%q ' "${words[@]}")" 1
	done
}
