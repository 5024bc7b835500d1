/* Names the Vulkan or OpenGL driver on which a Direct3D library runs under Wine. */
#ifndef RUNNER_EXECUTE_WORKER_BACKEND_WINDOWS_H
#define RUNNER_EXECUTE_WORKER_BACKEND_WINDOWS_H

/* Call it just before the Direct3D device is created. */
void watch_backend(void);

/* Ends the watch. NULL if there is no backend to name. The caller frees it. */
char *describe_backend(void);

#endif
