#include "runner/tests/faulty/mip.h"

#include <stdlib.h>

static UINT at_most(UINT value, UINT limit)
{
    return value < limit ? value : limit;
}

unsigned char *texel_at(const struct mip *mip, UINT x, UINT y, UINT z)
{
    const size_t row = (size_t)at_most(z, mip->depth - 1) * mip->height + at_most(y, mip->height - 1);
    return mip->bytes + (row * mip->width + at_most(x, mip->width - 1)) * mip->texel_size;
}

static UINT subresource_of(const struct builtin_view *view, UINT mip)
{
    return view->first_mip + mip + view->first_slice * view->resource->desc.MipLevels;
}

/* The copy needs only a description and a surface, so the staging resource is not a real object. */
struct mip read_mip(const struct mips_call *call, UINT mip)
{
    const UINT subresource = subresource_of(&call->view, mip);
    const struct builtin_surface *source = &call->view.resource->surfaces[subresource];
    struct builtin_surface copy = {.width = source->width,
                                   .height = source->height,
                                   .layers = source->layers,
                                   .element_size = source->element_size,
                                   .on_host = true};
    struct builtin_resource staging = {
        .dimension = call->view.resource->dimension, .desc = call->view.resource->desc, .surfaces = &copy};
    correct_context->CopySubresourceRegion((void *)&(struct builtin_context){0}, (void *)&staging, 0, 0, 0, 0,
                                           (void *)call->view.resource, subresource, NULL);
    return (struct mip){.width = copy.width,
                        .height = copy.height,
                        .depth = copy.layers,
                        .texel_size = copy.element_size,
                        .bytes = copy.memory};
}

static void alter_mip(const struct mips_call *call, void (*alter)(struct mip_step *step))
{
    struct mip_step step = {.call = call, .parent = read_mip(call, 0), .before = read_mip(call, 1)};
    generate_correctly(call);
    step.result = read_mip(call, 1);
    alter(&step);
    const UINT row_pitch = step.result.width * step.result.texel_size;
    correct_context->UpdateSubresource(call->context, (void *)call->view.resource,
                                       subresource_of(&call->view, 1), NULL, step.result.bytes, row_pitch,
                                       row_pitch * step.result.height);
    free(step.parent.bytes);
    free(step.before.bytes);
    free(step.result.bytes);
}

void alter_each_mip(struct mips_call *call, void (*alter)(struct mip_step *step))
{
    for (UINT slice = 0; slice < call->view.slices; slice++)
        for (UINT mip = 0; mip + 1 < call->view.mip_count; mip++) {
            struct mips_call narrowed = *call;
            narrowed.view.first_slice += slice;
            narrowed.view.first_mip += mip;
            narrowed.view.slices = 1;
            narrowed.view.mip_count = 2;
            alter_mip(&narrowed, alter);
        }
    call->view.mip_count = 1;
}
