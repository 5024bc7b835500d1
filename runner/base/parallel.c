#include "runner/base/parallel.h"

#include <stdatomic.h>
#include <uv.h>

/* Each task may need hundreds of megabytes, and more threads would gain little. */
enum {
    MAX_THREADS = 4
};

struct tasks {
    size_t count;
    void (*task)(size_t index, void *data);
    void *data;
    atomic_size_t next;
};

static void take_tasks(void *untyped)
{
    struct tasks *tasks = untyped;
    for (size_t index; (index = tasks->next++) < tasks->count;)
        tasks->task(index, tasks->data);
}

void run_in_parallel(size_t count, void (*task)(size_t index, void *data), void *data)
{
    struct tasks tasks = {count, task, data, 0};
    const size_t cores = uv_available_parallelism();
    /* The calling thread takes tasks too, so it does not matter if no other can be started. */
    uv_thread_t helpers[MAX_THREADS - 1];
    size_t started = 0;
    while (started + 1 < count && started + 1 < cores && started + 1 < MAX_THREADS &&
           uv_thread_create(&helpers[started], take_tasks, &tasks) == 0)
        started++;
    take_tasks(&tasks);
    for (size_t i = 0; i < started; i++)
        uv_thread_join(&helpers[i]);
}
