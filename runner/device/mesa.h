/* The one OpenGL context that all devices share. */
#ifndef RUNNER_DEVICE_MESA_H
#define RUNNER_DEVICE_MESA_H

#include <epoxy/gl.h>

/* OpenGL calls go between these two, on any thread, once dc_llvmpipe_describe() has succeeded. */
void builtin_mesa_enter(void);
void builtin_mesa_leave(void);

#endif
