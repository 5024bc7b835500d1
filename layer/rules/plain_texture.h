/*
 * Recognises the commonest descriptions of 2D textures as valid, in a fraction of the time that texture.h
 * takes. A property test checks that the two agree.
 */
#ifndef LAYER_RULES_PLAIN_TEXTURE_H
#define LAYER_RULES_PLAIN_TEXTURE_H

#include "layer/rules/facts.h"

enum {
    DC_MAX_PLAIN_SIDE = 8192 /* In the widest format, it stays below the size that 11_0 guarantees. */
};

/* Sets `plain_textures` from the two feature levels. */
void dc_list_plain_textures(struct dc_device_facts *device);

/* If so, only the initial data needs checking. */
static inline bool dc_is_plain_texture(const struct dc_device_facts *device, const D3D11_TEXTURE2D_DESC *desc)
{
    if ((unsigned)desc->Format >= DC_FORMAT_COUNT)
        return false;
    const struct dc_plain_textures plain = device->plain_textures[desc->Format];
    const UINT flags = desc->BindFlags, sides = desc->Width | desc->Height;
    const UINT mip_flags = D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_RENDER_TARGET;
    const bool has_plain_size = desc->Width - 1 < DC_MAX_PLAIN_SIDE && desc->Height - 1 < DC_MAX_PLAIN_SIDE &&
                                !(sides & plain.block_mask) && desc->ArraySize == 1 &&
                                desc->MipLevels <= D3D11_REQ_MIP_LEVELS && 2 * sides >> desc->MipLevels;
    const bool has_plain_usage =
        desc->Usage == D3D11_USAGE_DEFAULT ||
        (desc->Usage == D3D11_USAGE_IMMUTABLE && flags == D3D11_BIND_SHADER_RESOURCE);
    const bool has_plain_flags =
        flags && !(flags & ~(UINT)plain.bind_flags) && !desc->CPUAccessFlags &&
        (!desc->MiscFlags || (desc->MiscFlags == D3D11_RESOURCE_MISC_GENERATE_MIPS && flags == mip_flags));
    return has_plain_size && has_plain_usage && has_plain_flags && desc->SampleDesc.Count == 1 &&
           desc->SampleDesc.Quality == 0;
}

#endif
