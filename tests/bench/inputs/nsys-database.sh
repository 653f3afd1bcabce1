#!/bin/sh
# nsys-database.sh ROWS: a synthetic export of nsys's, with that many launches of 500 kernels on
# four GPUs, and a host call for each.  It needs sqlite3.
set -eu
database=$(mktemp)
trap 'rm -f "$database"' EXIT
sqlite3 "$database" <<END
CREATE TEMP VIEW seeds AS WITH RECURSIVE s (i, x) AS (SELECT 0, 42 UNION ALL
	SELECT i + 1, x * 16807 % 2147483647 FROM s) SELECT * FROM s;
CREATE TABLE StringIds (id INTEGER NOT NULL PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO StringIds SELECT i, CASE WHEN i % 50 THEN 'void at::native::vectorized_elementwise_kernel<4, ' ||
	'at::native::Functor' || i || '<c10::BFloat16>, std::array<char *, 3>>(int, T2, T3)'
	ELSE 'ncclDevKernel_AllReduce_' || i || '(ncclDevKernelArgsStorage<4096>)' END FROM seeds LIMIT 500;
CREATE TABLE TARGET_INFO_GPU (id INTEGER PRIMARY KEY, name TEXT);
INSERT INTO TARGET_INFO_GPU SELECT i, 'NVIDIA H100 80GB HBM3' FROM seeds LIMIT 4;
CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL (start, end, deviceId, contextId, streamId, correlationId,
	globalPid, demangledName, shortName, registersPerThread, gridX, gridY, gridZ, blockX, blockY, blockZ,
	staticSharedMemory, dynamicSharedMemory, localMemoryPerThread, localMemoryTotal, gridId);
INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL SELECT i * 5003, i * 5003 + 1500 + x % 30011, i % 4, 1, 7 + x % 2,
	i + 1, 4242 << 24, x % 500, x % 500, 32, x % 4096, 1, 1, 256, 1, 1, 0, 0, 0, 163577856, i
	FROM seeds LIMIT $1;
CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME (start, end, eventClass, globalTid, correlationId, nameId, returnValue);
INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME SELECT start - 4000, start - 1000, 0, globalPid + 4242,
	correlationId, 0, 0 FROM CUPTI_ACTIVITY_KIND_KERNEL;
END
cat "$database"
