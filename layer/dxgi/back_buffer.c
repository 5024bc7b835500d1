#include "layer/dxgi/back_buffer.h"

#include "layer/d3d11/confirm.h"
#include "layer/d3d11/describe.h"
#include "layer/d3d11/follow.h"
#include "layer/d3d11/object_description.h"
#include "layer/platform/last_error.h"

/* With a reference, or NULL. */
static ID3D11Resource *buffer_of(IDXGISwapChain *swap_chain, UINT index)
{
    ID3D11Resource *buffer = NULL;
    return SUCCEEDED(IDXGISwapChain_GetBuffer(swap_chain, index, &IID_ID3D11Texture2D, (void **)&buffer))
               ? buffer
               : NULL;
}

uint64_t dc_back_buffer_serial(struct dc_d3d11_device *device, IDXGISwapChain *swap_chain)
{
    const struct dc_last_error saved = dc_save_last_error();
    ID3D11Resource *buffer = buffer_of(swap_chain, 0);
    struct dc_record *record = dc_track(device, DC_RECORD_RESOURCE, buffer);
    if (record)
        dc_follow_held_record(record);
    /* The swap chain keeps the buffer alive, though a count of 0 marks it as released. */
    if (buffer && ID3D11Resource_Release(buffer) == 0 && record)
        dc_set_held(record, false);
    dc_restore_last_error(saved);
    return record ? record->serial : 0;
}

static bool is_view_of(const struct dc_record *record, uint64_t serial)
{
    return record && dc_is_view_kind(record->kind) && dc_resource_of(record)->base.serial == serial;
}

/* A view that the program holds gets the error instead. */
static void check_group(struct dc_call *call, enum dc_group group, uint64_t serial)
{
    struct dc_context *context = &call->d3d11->immediate;
    for (UINT slot = 0; slot < context->pipeline.ends[group]; slot++) {
        const struct dc_record *view = dc_bound(&context->pipeline, group, slot);
        if (is_view_of(view, serial) && !view->life.is_held && dc_confirm_slot(context, group, slot))
            dc_findings_add_at(
                &call->findings, DC_RULE_SWAP_CHAIN_BUFFER_BOUND,
                &(const struct dc_location){.objects = {view->object}},
                "A released %s of the back buffer is still bound to slot %u of the immediate context",
                dc_d3d11_kind_name(view->kind), slot);
    }
}

void dc_check_back_buffer_unbound(struct dc_call *call, uint64_t serial)
{
    for (enum dc_group group = 0; group < DC_GROUP_TOPOLOGY; group++)
        if (dc_is_view_kind(dc_layout_of(group).kind))
            check_group(call, group, serial);
}

enum {
    MAX_NAMED_HOLDERS = 12
};

struct holders {
    uint64_t serial;
    unsigned count;
    struct dc_record *items[MAX_NAMED_HOLDERS];
};

static void find_holder(struct dc_record *record, void *user)
{
    struct holders *holders = user;
    if (record->life.is_held && holders->count < COUNT_OF(holders->items) &&
        (record->serial == holders->serial || is_view_of(record, holders->serial))) {
        record->holds++;
        holders->items[holders->count++] = record;
    }
}

void dc_check_back_buffer_released(struct dc_call *call, uint64_t serial)
{
    struct holders holders = {.serial = serial};
    dc_visit_records(call->d3d11, false, find_holder, &holders);
    for (unsigned i = 0; i < holders.count; i++) {
        struct dc_record *record = holders.items[i];
        const struct dc_location location = {.index = i, .objects = {record->object}};
        if (record->kind == DC_RECORD_RESOURCE)
            dc_findings_add_at(
                &call->findings, DC_RULE_SWAP_CHAIN_BUFFER_HELD, &location,
                "The program still holds a reference to the back buffer; it must release them all");
        else
            dc_findings_add_at(
                &call->findings, DC_RULE_SWAP_CHAIN_BUFFER_HELD, &location,
                "The program still holds this %s of the back buffer, created at %s; it must release them all",
                dc_d3d11_kind_name(record->kind), dc_site_text(record->life.caller).text);
        dc_drop_record(record);
    }
}

void dc_describe_back_buffers(IDXGISwapChain *swap_chain)
{
    const struct dc_last_error saved = dc_save_last_error();
    DXGI_SWAP_CHAIN_DESC desc = {0};
    IDXGISwapChain_GetDesc(swap_chain, &desc);
    /* Only these swap effects give out the other buffers, and a debug layer would report the attempt. */
    const bool is_sequential =
        desc.SwapEffect == DXGI_SWAP_EFFECT_SEQUENTIAL || desc.SwapEffect == DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL;
    for (UINT i = 0; i < (is_sequential ? desc.BufferCount : 1); i++) {
        ID3D11Resource *buffer = buffer_of(swap_chain, i);
        struct dc_resource_record *record = (struct dc_resource_record *)dc_find_record(buffer);
        if (record)
            dc_describe_resource(buffer, &record->facts);
        dc_release(buffer);
    }
    dc_restore_last_error(saved);
}
