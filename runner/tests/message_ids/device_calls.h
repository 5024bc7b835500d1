#ifndef RUNNER_TESTS_MESSAGE_IDS_DEVICE_CALLS_H
#define RUNNER_TESTS_MESSAGE_IDS_DEVICE_CALLS_H

/* The mistakes with counters, threads and the number of objects, for which cases have no steps. */
void make_device_mistakes(void);

#endif
