/* The shaders of shaders/, compiled on first use. Call these inside dc_mesa_enter(). */
#ifndef LAYER_LLVMPIPE_PROGRAM_H
#define LAYER_LLVMPIPE_PROGRAM_H

#include "layer/formats/format.h"
#include "layer/llvmpipe/mesa.h"

void dc_program_use_reduce(void);
void dc_program_use_paint(bool loads_sample, bool depth_tested, bool blended);

/* These two are about the program in use. */
GLint dc_program_uniform(const char *name);
void dc_program_set_format(const char *name, const struct dc_format *format);

#endif
