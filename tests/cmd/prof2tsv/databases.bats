#!/usr/bin/env bats
# The databases of nsys and rocprofv3, rocprofv3's JSON, and the SQLite reader under them.

load ../../lib/helpers

DATA=$BATS_TEST_DIRNAME/databases

unpack() { gzip -dc "$DATA/$1.sqlite.gz" >"$1.db"; }

needs_sqlite() { command -v sqlite3 >/dev/null || skip 'needs sqlite3'; }

# poke FILE OFFSET BYTES: overwrites them, as printf spells them.
poke() { printf '%b' "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc 2>/dev/null; }

@test "nsys: each launch has its place, its share of the wall time, and its host's ranges" {
	unpack nsys
	try 'prof2tsv nsys.db'
	succeeds
	same "$(cells category)" 'gemm communication other copy copy elementwise'
	same "$(cells start_us): $(cells end_us)" '10 30 90 0 100 102: 40 60 100 5 102 102.5'
	same "$(cells exposed_us)" '30 20 10 5 2 0.5'
	same "$(cells idle_us): $(cells host_wait_us)" '5 0 30 0 0 0: 0 0 20 0 0 0'
	same "$(cells op): $(cells step)" 'aten::mm _ _ _ _ _: 7 7 _ 7 _ _'
	same "$(cells annotation)" 'forward backward epoch epoch epoch _'
	same "$(cells bytes): $(cells flop)" '_ _ _ 4096 2000 64: _ _ _ _ 0 0'
	same "$(cells rank): $(cells device): $(cells stream)" '_ _ _ _ _ _: 0 0 0 0 0 0: 7 9 7 7 7 7'
	holds "$output" "sgemm<$(printf '%600s' '' | tr ' ' x)>" 'NVIDIA H100 PCIe' \
		'[CUDA memcpy Host-to-Device]'
	lacks "$output" hunter2 Tesla
}

@test "a database gives the same table from a file, a pipe or gzip, and leaves no copy" {
	unpack nsys
	mkdir tmp
	prof2tsv nsys.db >want
	for command in 'prof2tsv <nsys.db' 'cat nsys.db | prof2tsv' "prof2tsv '$DATA/nsys.sqlite.gz'" \
		"cat '$DATA/nsys.sqlite.gz' | prof2tsv --format sqlite"; do
		try "export TMPDIR=tmp; $command | cmp - want"
		succeeds
	done
	same "$(ls tmp)" ''
	try 'cat nsys.db | TMPDIR=absent prof2tsv'
	fails 1 'set TMPDIR'
	try 'prof2tsv --format nsys nsys.db'
	fails 1 'SQLite database'
	try 'timerank nsys.db'
	fails 1 prof2tsv
}

@test "rocprofv3: the database and the JSON give the same rows" {
	unpack rocpd
	try 'prof2tsv rocpd.db'
	succeeds
	same "$(cells activity)" 'kernel fill copy copy copy copy'
	same "$(cells device): $(cells stream)" '1 2 1 1 1 2: 0 4 0 0 0 4'
	same "$(cells start_us): $(cells time_us)" '4 1 0 8 8.5 2: 4 0.5 2 0.5 0.1 1'
	same "$(cells idle_us): $(cells host_wait_us)" '2 0 0 0 0 0.5: 1 _ _ _ _ _'
	same "$(cells bytes): $(cells flop)" '_ _ 512 200 100 8: _ _ _ 0 _ _'
	same "$(cells annotation)" 'solve _ _ _ _ _'
	holds "$output" MI300X MEMORY_COPY_HOST_TO_DEVICE MEMORY_COPY_DEVICE_TO_HOST
	lacks "$output" hunter2 EPYC
	local from_database=$output
	try "gzip <'$DATA/rocprofv3.json' | prof2tsv"
	succeeds
	same "$output" "$from_database"
}

@test "rocprofv3's JSON is refused if it is cut, has no kernel, or names an unknown one" {
	try "head -c 900 '$DATA/rocprofv3.json' | prof2tsv"
	fails 1 'cut short'
	try "sed 's/\"kernel_id\": 1}/\"kernel_id\": 7}/' '$DATA/rocprofv3.json' | prof2tsv"
	fails 1 'refers to a kernel'
	try prof2tsv '{"rocprofiler-sdk-tool": [{"agents": []}]}'
	fails 1 --kernel-trace
}

@test "files that must be exported first are told how" {
	try 'prof2tsv run.nsys-rep'
	fails 1 'nsys export --type sqlite'
	try 'prof2tsv host.xplane.pb'
	fails 1 xprof
}

@test "a cut or damaged database is refused, and no row is written" {
	unpack nsys
	for size in 16 99 100 512 3000 $(($(wc -c <nsys.db) - 1)); do
		try "head -c $size nsys.db | prof2tsv"
		fails 1 'cut short'
		lacks "$output" sgemm
	done
	try "head -c 600 '$DATA/nsys.sqlite.gz' | prof2tsv"
	fails 1 gzip

	# Page 1 is an interior page, and its last child is at 108.  Page 2 is the root of StringIds.
	while read -r offset bytes fault; do
		cp nsys.db bad.db
		poke bad.db "$offset" "$bytes"
		try 'prof2tsv bad.db'
		fails 1 bad.db "$fault"
		lacks "$output$stderr" hunter2 sgemm
	done <<-'END'
		16 \003\001 header is damaged
		59 \002 UTF-16
		108 \0\0\0\001 damaged
		108 \0\0\377\0 outside the file
		512 \007 wrong kind
		512 \012 WITHOUT ROWID
		515 \377\377 number of rows
		520 \377\377 outside its page
		512 \005\0\0\0\0\0\0\0\0\0\0\002 damaged
	END
}

@test "a write-ahead log or a journal beside the database is refused, and the remedy works" {
	needs_sqlite
	unpack nsys
	sqlite3 nsys.db 'PRAGMA journal_mode = wal' 'DELETE FROM CUPTI_ACTIVITY_KIND_MEMCPY' \
		'.system cp nsys.db live.db && cp nsys.db-wal live.db-wal' >/dev/null
	ln -s live.db link.db
	for command in 'prof2tsv live.db' 'prof2tsv link.db'; do
		try "$command"
		fails 1 -wal
	done
	try "${stderr#*with: } && prof2tsv live.db"
	succeeds
	same "$(cells activity)" 'kernel kernel kernel fill'

	: >live.db-wal
	printf '\0\0\0\0' >live.db-journal
	try 'prof2tsv live.db'
	succeeds
	printf '\331\325\005\371' >live.db-journal
	try 'prof2tsv live.db'
	fails 1 -journal
}

@test "seeded databases read as sqlite3 reads them, at any page size and after deletions" {
	needs_sqlite
	for size in 512 1024 4096 65536; do
		sqlite3 "$size.db" >/dev/null <<-END
			.filectrl reserve_bytes $((size == 1024 ? 24 : 0))
			PRAGMA page_size = $size;
			PRAGMA auto_vacuum = $((size == 4096));
			CREATE TABLE StringIds ([value] TEXT /* , ( */, id INTEGER, PRIMARY KEY (id));
			CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL (pad BLOB, twice AS (2 * start), "start" INTEGER,
				kept AS (start + 1) STORED, end NUMERIC(20, 0), deviceId, streamId, demangledName);
			CREATE TEMP TABLE seeds AS WITH RECURSIVE s (i, x) AS (SELECT 1, $size UNION ALL
				SELECT i + 1, x * 16807 % 2147483647 FROM s WHERE i < 1500) SELECT * FROM s;
			INSERT INTO StringIds SELECT 'k' || i || substr(hex(zeroblob($size * 2)), 1,
				CASE WHEN i < 30 THEN $size - 60 + i ELSE x % ($size * 3) END) || 'z',
				(i - 20) * (i - 20) * (i - 20) * 1000003 FROM seeds WHERE i <= 40;
			INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL SELECT zeroblob(x % 700), (x - 1000000) << i % 30,
				((x - 1000000) << i % 30) + x % 977 * 1000, i % 3, x << i % 32,
				(SELECT min(id) FROM StringIds) FROM seeds;
			UPDATE CUPTI_ACTIVITY_KIND_KERNEL SET demangledName = (rowid - 20) * (rowid - 20) * (rowid - 20) * 1000003
				WHERE rowid <= 40;
			UPDATE StringIds SET value = 'short' WHERE id = (SELECT min(id) FROM StringIds);
			DELETE FROM CUPTI_ACTIVITY_KIND_KERNEL WHERE rowid % 7 = 0 OR rowid BETWEEN 500 AND 700;
			ALTER TABLE CUPTI_ACTIVITY_KIND_KERNEL ADD COLUMN globalPid;
		END
		sqlite3 -separator $'\t' "$size.db" 'SELECT value, (end - start) / 1000, deviceId, streamId
			FROM CUPTI_ACTIVITY_KIND_KERNEL k JOIN StringIds ON id = demangledName ORDER BY k.rowid' >want
		(($(wc -l <want) > 1000))
		try "prof2tsv $size.db | tail -n +2 | cut -f 3,7,18,19 | cmp - want"
		succeeds
	done
}

@test "the packed databases are what their SQL makes" {
	needs_sqlite
	for name in nsys rocpd; do
		unpack "$name"
		sqlite3 "new_$name.db" <"$DATA/$name.sql"
		same "$(sqlite3 "$name.db" .dump)" "$(sqlite3 "new_$name.db" .dump)"
	done
}

@test "nsys: a graph is busy time, processes that share a device number are ranks, clocks align" {
	needs_sqlite
	unpack nsys
	cp nsys.db later.db
	sqlite3 nsys.db 'CREATE TABLE TARGET_INFO_SESSION_START_TIME AS SELECT 1700000000000000000 AS utcEpochNs'
	sqlite3 later.db 'CREATE TABLE TARGET_INFO_SESSION_START_TIME AS SELECT 1700000000001000001 AS utcEpochNs;
		CREATE TABLE CUPTI_ACTIVITY_KIND_GRAPH_TRACE (start, end, deviceId, streamId, globalPid, graphId);
		INSERT INTO CUPTI_ACTIVITY_KIND_GRAPH_TRACE VALUES (10000, 90000, 0, 7, 6 << 24, 2)'
	try "prof2tsv nsys.db later.db | csvderive -w 'time_us == 5 || time_us == 80'"
	warns '1 CUDA graph is one row' --cuda-graph-trace=node
	same "$(cells rank)" 'nsys.db later.db pid 5 later.db pid 6'
	same "$(cells start_us): $(cells exposed_us)" '0 1000.001 1000.001: 5 5 80'
	holds "$output" '[CUDA graph 2]'
}

@test "a database of another kind or version, or that lacks what it needs, is refused" {
	needs_sqlite
	unpack nsys
	unpack rocpd
	while IFS='|' read -r name change fault; do
		cp "$name.db" changed.db
		sqlite3 changed.db "$change"
		try 'prof2tsv changed.db'
		fails 1 "$fault"
		lacks "$output$stderr" hunter2
	done <<-'END'
		nsys|DROP TABLE StringIds|neither nsys nor rocprofv3
		nsys|DELETE FROM StringIds WHERE id = 4|not in table StringIds
		nsys|UPDATE CUPTI_ACTIVITY_KIND_KERNEL SET demangledName = 1|not in table StringIds
		nsys|ALTER TABLE CUPTI_ACTIVITY_KIND_KERNEL RENAME start TO begun|no column start
		nsys|UPDATE CUPTI_ACTIVITY_KIND_KERNEL SET end = 'TOKEN=hunter2'|not a whole number
		nsys|ALTER TABLE CUPTI_ACTIVITY_KIND_MEMCPY ADD srcDeviceId DEFAULT 1|a column was added
		rocpd|UPDATE rocpd_metadata_a1 SET value = '4.0.0'|schema 4
		rocpd|DELETE FROM rocpd_kernel_dispatch_a1; DELETE FROM rocpd_memory_copy_a1|--kernel-trace
	END
}

@test "nsys: no id leads to the environment, or to what the program printed" {
	needs_sqlite
	unpack nsys
	for text in "'TOKEN=hunter2'" "'npm.auth-key=a hunter2'" "'hunter2' || char(10)"; do
		sqlite3 nsys.db "REPLACE INTO StringIds (id, value) VALUES (99, $text);
			UPDATE NVTX_EVENTS SET text = NULL, textId = 99"
		try 'prof2tsv nsys.db'
		succeeds
		same "$(cells annotation)" '_ _ _ _ _ _'
		lacks "$output" hunter2
	done
}

@test "a tar archive of traces is named" {
	command -v tar >/dev/null || skip 'needs tar'
	tar -cf traces.tar -C "$DATA" rocprofv3.json
	try 'gzip <traces.tar | prof2tsv'
	fails 1 'tar archive' unpack
}
