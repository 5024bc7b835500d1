/* Tells one build of a driver's DLLs from another, which their version numbers often do not. */
#ifndef RUNNER_EXECUTE_WORKER_DIGESTS_WINDOWS_H
#define RUNNER_EXECUTE_WORKER_DIGESTS_WINDOWS_H

#include "runner/execute/worker/driver.h"

/* {"d3d11.dll": its SHA-256, ...}, for the loaded DLLs that make up the driver. */
cJSON *digest_libraries(const struct driver *driver);

#endif
