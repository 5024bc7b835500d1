#include "layer/dxbc/shader.h"

static uint32_t features_of_global_flags(unsigned flags)
{
    return (flags & DC_GLOBAL_DOUBLES ? DC_FEATURE_DOUBLES : 0U) |
           (flags & DC_GLOBAL_DOUBLE_EXTENSIONS ? DC_FEATURE_DOUBLE_EXTENSIONS : 0U) |
           (flags & DC_GLOBAL_SHADER_EXTENSIONS ? DC_FEATURE_SHADER_EXTENSIONS : 0U);
}

bool dc_read_shader(struct dc_dxbc_bytes container, struct dc_shader *shader, struct dc_dxbc_error *error)
{
    *shader = (struct dc_shader){.has_level_9_code = dc_dxbc_find_chunk(container, "Aon9").data != NULL};
    for (int kind = 0; kind < DC_SIGNATURE_KIND_COUNT; kind++)
        if (!dc_read_signature(container, (enum dc_signature_kind)kind, &shader->signatures[kind], error))
            return false;

    /* The tag does not tell the model: vkd3d writes SHDR for all of them. */
    struct dc_dxbc_bytes code = dc_dxbc_find_chunk(container, "SHEX");
    if (!code.data)
        code = dc_dxbc_find_chunk(container, "SHDR");
    shader->has_program = code.data != NULL;
    if (shader->has_program && !dc_read_program(code, &shader->program, error))
        return false;

    const struct dc_dxbc_bytes features = dc_dxbc_find_chunk(container, "SFI0");
    shader->features = features_of_global_flags(shader->program.global_flags) |
                       (features.size >= sizeof(uint32_t) ? dc_dxbc_word(features.data) : 0);
    return true;
}
