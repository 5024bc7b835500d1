/* The end of a process that has used a driver. */
#ifndef RUNNER_BASE_EXIT_H
#define RUNNER_BASE_EXIT_H

/* Call it between the last use of a device and exiting. */
void prepare_to_exit(void);

#endif
