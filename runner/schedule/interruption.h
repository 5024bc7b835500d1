/* Ctrl-C and SIGTERM, as a flag that the loops look at. */
#ifndef RUNNER_SCHEDULE_INTERRUPTION_H
#define RUNNER_SCHEDULE_INTERRUPTION_H

#include <stdbool.h>

void watch_for_interruption(void);
bool interrupted(void);

/* Waits until a process, pipe, timer or signal has done something. False once interrupted. */
bool wait_for_events(void);

/* Sleeps for half a millisecond, where the system can, so that one wait gives many events. */
void let_events_gather(void);

#endif
