/* Finds the objects that a shortcut may bind. A binding is plain if no check of its Set call would report it.
 */
#ifndef LAYER_D3D11_PLAIN_BINDINGS_H
#define LAYER_D3D11_PLAIN_BINDINGS_H

#include "layer/d3d11/track.h"
#include "layer/rules/binding/buffers.h"
#include "layer/rules/draw/rebind.h"

/* As dc_peek_bindable, for the kind of a group. `object` may be NULL. */
static ALWAYS_INLINE const struct dc_bindable *dc_find_bindable(struct dc_context *context,
                                                                enum dc_group group, const void *object)
{
    static const struct dc_bindable nothing = {0};
    return object ? dc_peek_bindable(context, dc_layout_of(group).kind, object) : &nothing;
}

static ALWAYS_INLINE bool dc_may_have_hazard(const struct dc_context *context,
                                             const struct dc_bindable *input)
{
    return dc_has_hazard_bit_among(input, context->pipeline.output_bits);
}

/* As dc_find_bindable, for a buffer that must have `bind_flag`, reach `offset` and have no hazard. */
static ALWAYS_INLINE const struct dc_bindable *dc_find_plain_buffer(struct dc_context *context,
                                                                    enum dc_group group,
                                                                    const ID3D11Buffer *buffer,
                                                                    UINT bind_flag, UINT offset)
{
    const struct dc_bindable *found = dc_find_bindable(context, group, buffer);
    const bool is_plain =
        found && !dc_may_have_hazard(context, found) &&
        (!buffer || dc_is_plain_buffer_binding((UINT)found->abilities, found->size, bind_flag, offset));
    return is_plain ? found : NULL;
}

static ALWAYS_INLINE const struct dc_bindable *dc_find_plain_vertex_buffer(struct dc_context *context,
                                                                           const ID3D11Buffer *buffer,
                                                                           struct dc_vertex_binding binding)
{
    if (binding.stride > D3D11_REQ_MULTI_ELEMENT_STRUCTURE_SIZE_IN_BYTES)
        return NULL;
    return dc_find_plain_buffer(context, DC_GROUP_VERTEX_BUFFERS, buffer, D3D11_BIND_VERTEX_BUFFER,
                                binding.offset);
}

/*
 * For a valid range of several slots. Each binds all of the objects if all are plain, and otherwise none,
 * since Windows may drop the whole call. They are not inline, so that a call with one object does not pay for
 * a loop.
 */
bool dc_bind_plain_views(struct dc_context *context, enum dc_stage stage, UINT first, UINT count,
                         ID3D11ShaderResourceView *const *views);
bool dc_bind_plain_samplers(struct dc_context *context, enum dc_stage stage, UINT first, UINT count,
                            ID3D11SamplerState *const *samplers);
bool dc_bind_plain_constant_buffers(struct dc_context *context, enum dc_stage stage, UINT first, UINT count,
                                    ID3D11Buffer *const *buffers);
bool dc_bind_plain_vertex_buffers(struct dc_context *context, UINT first, UINT count,
                                  ID3D11Buffer *const *buffers, const UINT *strides, const UINT *offsets);

#endif
