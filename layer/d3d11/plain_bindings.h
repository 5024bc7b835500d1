/* Finds the objects that a shortcut may bind. A binding is plain if no check of its Set call would report it.
 */
#ifndef LAYER_D3D11_PLAIN_BINDINGS_H
#define LAYER_D3D11_PLAIN_BINDINGS_H

#include "layer/d3d11/track.h"
#include "layer/rules/binding/buffers.h"
#include "layer/rules/draw/rebind.h"

/* False if `object` is not known, or is not of the group's kind. NULL gives true and a NULL record. */
static ALWAYS_INLINE bool dc_find_bindable(struct dc_context *context, enum dc_group group,
                                           const void *object, struct dc_record **record)
{
    *record = object ? dc_peek_own_record(context, dc_layout_of(group).kind, object) : NULL;
    return *record || !object;
}

static ALWAYS_INLINE bool dc_may_have_hazard(const struct dc_context *context, const struct dc_record *input)
{
    return input && (input->hazard_bit & context->pipeline.output_bits);
}

/* As dc_find_bindable, for a buffer that must have `bind_flag`, reach `offset` and have no hazard. */
static ALWAYS_INLINE bool dc_find_plain_buffer(struct dc_context *context, enum dc_group group,
                                               const ID3D11Buffer *buffer, UINT bind_flag, UINT offset,
                                               struct dc_record **record)
{
    return dc_find_bindable(context, group, buffer, record) && !dc_may_have_hazard(context, *record) &&
           (!buffer ||
            dc_is_plain_buffer_binding(&((struct dc_resource_record *)*record)->facts, bind_flag, offset));
}

static ALWAYS_INLINE bool dc_find_plain_vertex_buffer(struct dc_context *context, const ID3D11Buffer *buffer,
                                                      struct dc_vertex_binding binding,
                                                      struct dc_record **record)
{
    return binding.stride <= D3D11_REQ_MULTI_ELEMENT_STRUCTURE_SIZE_IN_BYTES &&
           dc_find_plain_buffer(context, DC_GROUP_VERTEX_BUFFERS, buffer, D3D11_BIND_VERTEX_BUFFER,
                                binding.offset, record);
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
