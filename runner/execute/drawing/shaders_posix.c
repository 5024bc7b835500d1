#include "runner/execute/drawing/shaders.h"

bool draw_with_shaders(struct execution *execution, enum builtin_paint_program program,
                       const struct builtin_paint_vertex *vertices, UINT count)
{
    (void)program, (void)vertices, (void)count;
    execution_skip(execution, "this device needs shaders, and only the Windows build has an HLSL compiler");
    return false;
}
