/* Drawing on a real device, which runs HLSL where the built-in one has its painter. */
#ifndef RUNNER_EXECUTE_DRAWING_SHADERS_H
#define RUNNER_EXECUTE_DRAWING_SHADERS_H

#include "runner/device/painter.h"
#include "runner/execute/execution.h"

/* Ends the case and returns false if it cannot draw: as Skip if the shader cannot be had. */
bool draw_with_shaders(struct execution *execution, ID3D11DeviceContext *context,
                       enum builtin_paint_program program, const struct builtin_paint_vertex *vertices,
                       UINT count);

#endif
