#include "runner/execute/shaders/compile.h"

#include "runner/load/shaders/bytecode.h"

#include <stdlib.h>

bool compile_step_shaders(struct execution *execution, const cJSON *step)
{
    for (cJSON *member = step->child; member; member = member->next) {
        const cJSON *source = names_shader(member) ? cJSON_GetObjectItem(member, EMBEDDED_HLSL_KEY) : NULL;
        if (!source)
            continue;
        const cJSON *name = cJSON_GetObjectItem(member, SHADER_NAME_KEY);
        char *hex = compile_hlsl(execution, name->valuestring, source->valuestring);
        if (!hex)
            return false;
        cJSON_AddStringToObject(member, EMBEDDED_DXBC_KEY, hex);
        free(hex);
    }
    return true;
}
