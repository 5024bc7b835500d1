/* The shaders of shaders/, compiled on first use. Call these inside builtin_mesa_enter(). */
#ifndef RUNNER_DEVICE_PROGRAM_H
#define RUNNER_DEVICE_PROGRAM_H

#include "layer/formats/format.h"
#include "runner/device/mesa.h"

void builtin_program_use_reduce(void);
void builtin_program_use_paint(bool loads_sample, bool depth_tested, bool blended);

/* These two are about the program in use. */
GLint builtin_program_uniform(const char *name);
void builtin_program_set_format(const char *name, const struct dc_format *format);

#endif
