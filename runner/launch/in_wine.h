/* The half of the Linux runner's launch that runs inside its Wine prefix, in d3dconform.exe. */
#ifndef RUNNER_LAUNCH_IN_WINE_H
#define RUNNER_LAUNCH_IN_WINE_H

#include "runner/launch/launch.h"

/* The layer and any driver are in system32 already, and the variables are set. */
bool launch_in_wine(struct launch *launch, bool has_driver, struct error *error);

#endif
