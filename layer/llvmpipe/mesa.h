/* The one OpenGL context that all devices share. */
#ifndef LAYER_LLVMPIPE_MESA_H
#define LAYER_LLVMPIPE_MESA_H

#include <epoxy/gl.h>

/* OpenGL calls go between these two, on any thread, once dc_llvmpipe_describe() has succeeded. */
void dc_mesa_enter(void);
void dc_mesa_leave(void);

#endif
