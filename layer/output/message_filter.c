#include "layer/output/message_filter.h"

#include <stdlib.h>

_Static_assert(sizeof(D3D11_MESSAGE_CATEGORY) == sizeof(UINT) &&
                   sizeof(D3D11_MESSAGE_SEVERITY) == sizeof(UINT) && sizeof(D3D11_MESSAGE_ID) == sizeof(UINT),
               "the three kinds of list are handled alike");

static UINT trait_of(const D3D11_MESSAGE *message, enum dc_trait trait)
{
    const UINT traits[DC_TRAIT_COUNT] = {message->Category, message->Severity, message->ID};
    return traits[trait];
}

/* Where `value` is in its list, or the list's length. */
static UINT place_of(const struct dc_selection *selection, enum dc_trait trait, UINT value)
{
    UINT place = 0;
    while (place < selection->counts[trait] && selection->values[trait][place] != value)
        place++;
    return place;
}

bool dc_selection_has(const struct dc_selection *selection, enum dc_trait trait, UINT value)
{
    return place_of(selection, trait, value) < selection->counts[trait];
}

HRESULT dc_selection_set(struct dc_selection *selection, enum dc_trait trait, UINT value, bool selected)
{
    UINT *count = &selection->counts[trait];
    const UINT place = place_of(selection, trait, value);
    if (!selected && place < *count)
        selection->values[trait][place] = selection->values[trait][--*count];
    if (selected && place == *count) {
        UINT *values = realloc(selection->values[trait], (*count + (size_t)1) * sizeof(*values));
        if (!values)
            return E_OUTOFMEMORY;
        values[(*count)++] = value;
        selection->values[trait] = values;
    }
    return S_OK;
}

bool dc_selection_has_any_trait(const struct dc_selection *selection, const D3D11_MESSAGE *message)
{
    for (enum dc_trait trait = 0; trait < DC_TRAIT_COUNT; trait++)
        if (dc_selection_has(selection, trait, trait_of(message, trait)))
            return true;
    return false;
}

void dc_selection_clear(struct dc_selection *selection)
{
    for (enum dc_trait trait = 0; trait < DC_TRAIT_COUNT; trait++)
        free(selection->values[trait]);
    *selection = (struct dc_selection){0};
}

/* Both of these point into their argument. */
static struct dc_selection as_selection(const D3D11_INFO_QUEUE_FILTER_DESC *desc)
{
    return (struct dc_selection){
        {desc->NumCategories, desc->NumSeverities, desc->NumIDs},
        {(UINT *)desc->pCategoryList, (UINT *)desc->pSeverityList, (UINT *)desc->pIDList}};
}

static D3D11_INFO_QUEUE_FILTER_DESC as_description(const struct dc_selection *selection)
{
    return (D3D11_INFO_QUEUE_FILTER_DESC){
        selection->counts[DC_TRAIT_CATEGORY], (D3D11_MESSAGE_CATEGORY *)selection->values[DC_TRAIT_CATEGORY],
        selection->counts[DC_TRAIT_SEVERITY], (D3D11_MESSAGE_SEVERITY *)selection->values[DC_TRAIT_SEVERITY],
        selection->counts[DC_TRAIT_ID],       (D3D11_MESSAGE_ID *)selection->values[DC_TRAIT_ID]};
}

static HRESULT add_entries(struct dc_selection *selection, const D3D11_INFO_QUEUE_FILTER_DESC *desc)
{
    const struct dc_selection entries = as_selection(desc);
    HRESULT result = S_OK;
    for (enum dc_trait trait = 0; trait < DC_TRAIT_COUNT; trait++)
        for (UINT i = 0; i < entries.counts[trait] && SUCCEEDED(result); i++)
            result = entries.values[trait]
                         ? dc_selection_set(selection, trait, entries.values[trait][i], true)
                         : E_INVALIDARG;
    return result;
}

static SIZE_T entry_count(const struct dc_filter *filter)
{
    SIZE_T count = 0;
    for (enum dc_trait trait = 0; trait < DC_TRAIT_COUNT; trait++)
        count += (SIZE_T)filter->allowed.counts[trait] + filter->denied.counts[trait];
    return count;
}

bool dc_filter_is_empty(const struct dc_filter *filter)
{
    return entry_count(filter) == 0;
}

bool dc_filter_passes(const struct dc_filter *filter, const D3D11_MESSAGE *message)
{
    for (enum dc_trait trait = 0; trait < DC_TRAIT_COUNT; trait++)
        if (filter->allowed.counts[trait] &&
            !dc_selection_has(&filter->allowed, trait, trait_of(message, trait)))
            return false;
    return !dc_selection_has_any_trait(&filter->denied, message);
}

HRESULT dc_filter_add(struct dc_filter *filter, const D3D11_INFO_QUEUE_FILTER *entries)
{
    const HRESULT result = entries ? add_entries(&filter->allowed, &entries->AllowList) : E_INVALIDARG;
    return FAILED(result) ? result : add_entries(&filter->denied, &entries->DenyList);
}

static D3D11_INFO_QUEUE_FILTER_DESC copy_lists(struct dc_selection selection, UINT **space)
{
    for (enum dc_trait trait = 0; trait < DC_TRAIT_COUNT; trait++) {
        const UINT count = selection.counts[trait];
        selection.values[trait] =
            count ? memcpy(*space, selection.values[trait], count * sizeof(UINT)) : NULL;
        *space += count;
    }
    return as_description(&selection);
}

HRESULT dc_filter_get(const struct dc_filter *filter, D3D11_INFO_QUEUE_FILTER *copy, SIZE_T *size)
{
    const SIZE_T needed = sizeof(*copy) + entry_count(filter) * sizeof(UINT);
    if (!size || (copy && *size < needed))
        return E_INVALIDARG;
    *size = needed;
    if (!copy)
        return S_FALSE;

    UINT *space = (UINT *)(copy + 1);
    copy->AllowList = copy_lists(filter->allowed, &space);
    copy->DenyList = copy_lists(filter->denied, &space);
    return S_OK;
}

void dc_filter_clear(struct dc_filter *filter)
{
    dc_selection_clear(&filter->allowed);
    dc_selection_clear(&filter->denied);
}

HRESULT dc_filter_push(struct dc_filter *filter, const D3D11_INFO_QUEUE_FILTER *entries)
{
    struct dc_filter top = {.below = malloc(sizeof(top))};
    const HRESULT result = top.below ? dc_filter_add(&top, entries) : E_OUTOFMEMORY;
    if (SUCCEEDED(result)) {
        *top.below = *filter;
        *filter = top;
    } else {
        dc_filter_clear(&top);
        free(top.below);
    }
    return result;
}

HRESULT dc_filter_push_copy(struct dc_filter *filter)
{
    const D3D11_INFO_QUEUE_FILTER entries = {as_description(&filter->allowed),
                                             as_description(&filter->denied)};
    return dc_filter_push(filter, &entries);
}

void dc_filter_pop(struct dc_filter *filter)
{
    dc_filter_clear(filter);
    struct dc_filter *below = filter->below;
    if (below)
        *filter = *below;
    free(below);
}

UINT dc_filter_depth(const struct dc_filter *filter)
{
    UINT depth = 0;
    for (; filter; filter = filter->below)
        depth++;
    return depth;
}
