#include "runner/execute/shaders/compile.h"

char *compile_hlsl(struct execution *execution, const char *name, const char *source)
{
    (void)source;
    execution_skip(execution, "%s has no .dxbc file, and this target has no HLSL compiler", name);
    return NULL;
}
