-- Synthetic, in schema 3 of rocpd.  rocpd.sqlite.gz is made from this: sqlite3 FILE <rocpd.sql
PRAGMA page_size = 512;
CREATE TABLE rocpd_metadata_a1 (tag, value);
INSERT INTO rocpd_metadata_a1 VALUES ('schema_version', '3');
CREATE TABLE `rocpd_string_a1` ("id" INTEGER NOT NULL PRIMARY KEY, "string" TEXT);
INSERT INTO rocpd_string_a1 VALUES (1, 'TOKEN=hunter2'), (2, 'HIP_RUNTIME_API_EXT'),
    (3, 'MARKER_CORE_RANGE_API'), (4, 'hipLaunchKernel'), (5, 'roctxThreadRangeA');
CREATE TABLE rocpd_info_agent_a1 ("id" INTEGER, "type" TEXT CHECK ("type" IN ('CPU', 'GPU')),
    "logical_index" INTEGER, "product_name" TEXT DEFAULT "a, b", PRIMARY KEY ("id"));
INSERT INTO rocpd_info_agent_a1 VALUES (10, 'CPU', 0, 'EPYC'), (11, 'GPU', 1, 'MI300X'), (12, 'GPU', 2, 'MI300X');
CREATE TABLE rocpd_info_kernel_symbol_a1 (id INTEGER PRIMARY KEY, display_name);
INSERT INTO rocpd_info_kernel_symbol_a1 VALUES (1, 'Cijk_Alik'), (2, '__amd_rocclr_fillBufferAligned');
CREATE TABLE rocpd_event_a1 (id INTEGER PRIMARY KEY, category_id, stack_id, extdata);
INSERT INTO rocpd_event_a1 VALUES (1, 3, 20, '{"message": "solve"}'), (2, 2, 21, '{}'), (3, 0, 21, '{}');
CREATE TABLE rocpd_region_a1 (pid, tid, start, end, name_id, event_id);
INSERT INTO rocpd_region_a1 VALUES (8, 8, 100, 9000, 5, 1), (8, 8, 4000, 4500, 4, 2);
CREATE TABLE rocpd_kernel_dispatch_a1 (pid, agent_id, kernel_id, stream_id, start, end, event_id,
    FOREIGN KEY (agent_id) REFERENCES rocpd_info_agent_a1 (id));
INSERT INTO rocpd_kernel_dispatch_a1 VALUES (8, 11, 1, 0, 5000, 9000, 3), (8, 12, 2, 4, 2000, 2500, NULL);
CREATE TABLE rocpd_memory_copy_a1 (pid, start, end, src_agent_id, dst_agent_id, size, stream_id);
INSERT INTO rocpd_memory_copy_a1 VALUES (8, 1000, 3000, 10, 11, 512, 0), (8, 9000, 9500, 11, 11, 100, 0),
    (8, 9500, 9600, 11, 12, 100, 0), (8, 3000, 4000, 12, 10, 8, 4);
CREATE VIEW rocpd_kernel_dispatch AS SELECT * FROM rocpd_kernel_dispatch_a1;
