/* How a worker process reports its own crash. */
#ifndef RUNNER_EXECUTE_WORKER_CRASH_H
#define RUNNER_EXECUTE_WORKER_CRASH_H

enum {
    MAX_CRASH_TEXT = 1024,
    MAX_BACKTRACE_FRAMES = 48,
    /* Reading symbols needs the heap and locks, which the crash may have left in any state. */
    MAX_BACKTRACE_SECONDS = 10
};

/* Neither function may allocate. */
struct crash_observer {
    void (*on_fault)(const char *cause);
    /* Gets each frame as "module+0x1234", innermost first. It then gets those with a symbol again, named. */
    void (*on_frame)(unsigned number, const char *frame);
};

/* Makes this process end if it crashes or its parent goes. `observer` must stay valid. */
void prepare_worker_process(const struct crash_observer *observer);

#endif
