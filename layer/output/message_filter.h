/* The filters of an ID3D11InfoQueue. The caller keeps threads apart. */
#ifndef LAYER_OUTPUT_MESSAGE_FILTER_H
#define LAYER_OUTPUT_MESSAGE_FILTER_H

#include "layer/platform/direct3d.h"

/* What a message can be selected by. */
enum dc_trait {
    DC_TRAIT_CATEGORY,
    DC_TRAIT_SEVERITY,
    DC_TRAIT_ID,
    DC_TRAIT_COUNT
};

/* Starts as {0}. */
struct dc_selection {
    UINT counts[DC_TRAIT_COUNT];
    UINT *values[DC_TRAIT_COUNT];
};

bool dc_selection_has(const struct dc_selection *selection, enum dc_trait trait, UINT value);
HRESULT dc_selection_set(struct dc_selection *selection, enum dc_trait trait, UINT value, bool selected);
bool dc_selection_has_any_trait(const struct dc_selection *selection, const D3D11_MESSAGE *message);
void dc_selection_clear(struct dc_selection *selection);

/* A stack, whose top is the filter in force. It starts as {0}: one empty filter, which lets all pass. */
struct dc_filter {
    struct dc_selection allowed;
    struct dc_selection denied;
    struct dc_filter *below;
};

bool dc_filter_is_empty(const struct dc_filter *filter);
bool dc_filter_passes(const struct dc_filter *filter, const D3D11_MESSAGE *message);
HRESULT dc_filter_add(struct dc_filter *filter, const D3D11_INFO_QUEUE_FILTER *entries);

/* Copies the filter and its lists into the `*size` bytes at `copy`. If that is NULL, only gives the size. */
HRESULT dc_filter_get(const struct dc_filter *filter, D3D11_INFO_QUEUE_FILTER *copy, SIZE_T *size);

void dc_filter_clear(struct dc_filter *filter);
HRESULT dc_filter_push(struct dc_filter *filter, const D3D11_INFO_QUEUE_FILTER *entries);
HRESULT dc_filter_push_copy(struct dc_filter *filter);

/* Popping the last filter leaves an empty one. */
void dc_filter_pop(struct dc_filter *filter);
UINT dc_filter_depth(const struct dc_filter *filter);

#endif
