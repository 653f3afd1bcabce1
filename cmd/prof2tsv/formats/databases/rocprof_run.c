#include "formats/databases/rocprof_run.h"

/* A copy belongs to the GPU that it reads, or else to the one that it writes. */
void
rocprof_run_add(struct rocprof_run *run, const struct rocprof_record *record)
{
	struct id_entry gpu = id_map_get(&run->gpus, record->agent);
	struct timed_launch launch = {.start = record->start,
	                              .end = record->end,
	                              .process = record->process,
	                              .stream = record->stream,
	                              .correlation = record->correlation};

	if (record->is_copy) {
		struct id_entry target = id_map_get(&run->gpus, record->destination);

		if (gpu.number < 0 && target.number < 0)
			return;
		launch.kernel = span_of(gpu.number < 0      ? "MEMORY_COPY_HOST_TO_DEVICE"
		                        : target.number < 0 ? "MEMORY_COPY_DEVICE_TO_HOST"
		                                            : "MEMORY_COPY_DEVICE_TO_DEVICE");
		launch.bytes = (double)record->bytes;
		launch.is_within_device = record->agent == record->destination;
		gpu = gpu.number < 0 ? target : gpu;
	} else {
		struct id_entry kernel = id_map_get(&run->kernels, record->kernel);

		if (kernel.number < 0 || gpu.number < 0)
			die_at(
			    run->place,
			    "a dispatch refers to a %s that the file does not list; give the file "
			    "that rocprofv3 wrote",
			    gpu.number < 0 ? "GPU" : "kernel");
		launch.kernel = kernel.text;
	}
	launch.activity = activity_of_name(launch.kernel);
	launch.device = gpu.number;
	launch.hardware = gpu.text;
	launch_list_add(run->list, &launch);
}

void
rocprof_run_free(struct rocprof_run *run)
{
	id_map_free(&run->gpus);
	id_map_free(&run->kernels);
}
