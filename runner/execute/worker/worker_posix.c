#include "runner/execute/worker/worker.h"

#include <signal.h>
#include <sys/prctl.h>

void prepare_worker_process(void (*on_fault)(const char *cause))
{
    (void)on_fault; /* The parent sees the signal. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}
