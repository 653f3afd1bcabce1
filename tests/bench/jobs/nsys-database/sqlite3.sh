#!/bin/sh
# Merely joins each launch to its names, with no sweep and no look at the host's calls.
exec sqlite3 -readonly -header -tabs "$INPUT" '
	SELECT value AS kernel, (end - start) / 1000.0 AS time_us, name AS hardware, deviceId AS device,
		streamId AS stream, start / 1000.0 AS start_us, end / 1000.0 AS end_us
	FROM CUPTI_ACTIVITY_KIND_KERNEL
	JOIN StringIds ON StringIds.id = demangledName
	LEFT JOIN TARGET_INFO_GPU ON TARGET_INFO_GPU.id = deviceId'
