/* The formats, in the order that they are tried.  The includer defines FORMAT; see format.h. */

/* Databases, and JSON whose first key names it */
FORMAT(sqlite)
FORMAT(rocprof_json)

/* Counters */
FORMAT(ncu)
FORMAT(rocprof)
FORMAT(perf)
FORMAT(likwid)
FORMAT(craypat)
FORMAT(advisor)

/* Timelines.  rocprof_times must follow rocprof, whose files have timestamps too. */
FORMAT(pytorch)
FORMAT(nsys)
FORMAT(rocprof_times)
FORMAT(rocprof_summary)
FORMAT(unitrace)

/* CPU profiles */
FORMAT(perf_script)
FORMAT(perf_report)
FORMAT(folded)
FORMAT(callgrind)
FORMAT(summary)

/* Libraries' logs */
FORMAT(onednn)
FORMAT(mkl)
FORMAT(rocblas)
FORMAT(hipblaslt)
FORMAT(miopen)
FORMAT(cublaslt)

/* Traces */
FORMAT(att)
FORMAT(lackey)
FORMAT(nvbit)

/* Ceilings */
FORMAT(ert)
FORMAT(rocprof_roofs)
FORMAT(advisor_roofs)
