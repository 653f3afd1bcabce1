-- Synthetic, in the schema of nsys.  nsys.sqlite.gz is made from this: sqlite3 FILE <nsys.sql
-- Process 5 is 83886080 as a global id, and its threads 1 and 2 follow that.
PRAGMA page_size = 512;
CREATE TABLE StringIds (
    id INTEGER NOT NULL PRIMARY KEY, -- Name (or path), as text.
    value TEXT NOT NULL
);
INSERT INTO StringIds VALUES (1, 'TOKEN=hunter2'), (2, 'sgemm<' || printf('%.600c', 'x') || '>'),
    (3, 'ncclDevKernel_AllReduce'), (4, 'scale'), (5, 'backward');
CREATE TABLE TARGET_INFO_GPU (id, name);
INSERT INTO TARGET_INFO_GPU VALUES (0, 'Tesla T4'), (3, 'NVIDIA H100 PCIe');
CREATE TABLE TARGET_INFO_CUDA_DEVICE (gpuId, cudaId, pid);
INSERT INTO TARGET_INFO_CUDA_DEVICE VALUES (3, 0, 5);
CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL (start, end, deviceId, streamId, correlationId, globalPid, demangledName);
INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (20000, 50000, 0, 7, 2, 83886080, 2),
    (40000, 70000, 0, 9, 3, 83886080, 3), (100000, 110000, 0, 7, 4, 83886080, 4);
CREATE TABLE CUPTI_ACTIVITY_KIND_MEMCPY (start, end, deviceId, streamId, correlationId, globalPid, bytes, copyKind);
INSERT INTO CUPTI_ACTIVITY_KIND_MEMCPY VALUES (10000, 15000, 0, 7, 1, 83886080, 4096, 1),
    (110000, 112000, 0, 7, 5, 83886080, 1000, 8);
CREATE TABLE CUPTI_ACTIVITY_KIND_MEMSET (bytes, start, end, deviceId, streamId, correlationId, globalPid);
INSERT INTO CUPTI_ACTIVITY_KIND_MEMSET VALUES (64, 112000, 112500, 0, 7, 6, 83886080);
CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME (start, globalTid, correlationId);
INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (1000, 83886081, 1), (3000, 83886081, 2),
    (5000, 83886082, 3), (91000, 83886081, 4), (90000, 83886081, 4), (95000, 83886081, 5),
    (99000, 83886081, 6), (60000, 100663297, 4);
CREATE TABLE NVTX_EVENTS (start, end, text, globalTid, textId);
INSERT INTO NVTX_EVENTS VALUES (0, 80000, 'ProfilerStep#7', 83886081, NULL),
    (500, 96000, 'epoch', 83886081, NULL), (2000, 4000, 'forward', 83886081, NULL),
    (2500, 3500, 'aten::mm, seq = 3, op_id = 9', 83886081, NULL),
    (4500, 6000, NULL, 83886082, 5), (900, NULL, 'a mark', 83886081, NULL);
