#include "runner/tests/faulty/byte_calls.h"

#include <stdlib.h>

static void (*alter_call)(struct byte_call *call);

void move_correctly(struct byte_call *call)
{
    const D3D11_BOX *box = call->has_box ? &call->box : NULL;
    const D3D11_SUBRESOURCE_DATA *data = &call->data;
    if (call->method == BYTES_INITIAL)
        correct_device->WriteToSubresource(call->target->object.device, (void *)call->target,
                                           call->target_subresource, box, data->pSysMem, data->SysMemPitch,
                                           data->SysMemSlicePitch);
    else if (call->method == BYTES_UPDATE)
        correct_context->UpdateSubresource(call->context, (void *)call->target, call->target_subresource, box,
                                           data->pSysMem, data->SysMemPitch, data->SysMemSlicePitch);
    else
        correct_context->CopySubresourceRegion(call->context, (void *)call->target, call->target_subresource,
                                               call->x, call->y, call->z, (void *)call->source,
                                               call->source_subresource, box);
    call->done = true;
}

void alter_words(const struct byte_call *call, UINT32 (*alter)(UINT32 word))
{
    const struct builtin_surface *surface = &call->target->surfaces[call->target_subresource];
    const UINT row_pitch = surface->width * surface->element_size, depth_pitch = row_pitch * surface->height;
    const size_t count = ((size_t)depth_pitch * surface->layers + 3) / sizeof(UINT32);
    UINT32 *words = calloc(count, sizeof(*words));
    if (!words)
        abort();
    ID3D11Device5 *device = call->target->object.device;
    correct_device->ReadFromSubresource(device, words, row_pitch, depth_pitch, (void *)call->target,
                                        call->target_subresource, NULL);
    for (size_t i = 0; i < count; i++)
        words[i] = alter(words[i]);
    correct_device->WriteToSubresource(device, (void *)call->target, call->target_subresource, NULL, words,
                                       row_pitch, depth_pitch);
    free(words);
}

static void move(struct byte_call call, const D3D11_BOX *box)
{
    call.has_box = box != NULL;
    if (box)
        call.box = *box;
    alter_call(&call);
    if (!call.done)
        move_correctly(&call);
}

/* The correct device has stored the data already, so a fault's version is written over it. */
static HRESULT store_initial_data(HRESULT result, void *out, const D3D11_SUBRESOURCE_DATA *data)
{
    struct builtin_resource *texture = result == S_OK && data ? *(void **)out : NULL;
    for (UINT i = 0; texture && i < builtin_subresource_count(texture); i++)
        move((struct byte_call){BYTES_INITIAL, .target = texture, .target_subresource = i, .data = data[i]},
             NULL);
    return result;
}

static HRESULT create_texture2d(ID3D11Device5 *device, const D3D11_TEXTURE2D_DESC *desc,
                                const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture2D **out)
{
    return store_initial_data(correct_device->CreateTexture2D(device, desc, data, out), out, data);
}

static HRESULT create_texture3d(ID3D11Device5 *device, const D3D11_TEXTURE3D_DESC *desc,
                                const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture3D **out)
{
    return store_initial_data(correct_device->CreateTexture3D(device, desc, data, out), out, data);
}

static void update1(ID3D11DeviceContext4 *context, ID3D11Resource *target, UINT subresource,
                    const D3D11_BOX *box, const void *data, UINT row_pitch, UINT depth_pitch, UINT flags)
{
    move((struct byte_call){BYTES_UPDATE, context, builtin_resource_from(target),
                            .target_subresource = subresource, .data = {data, row_pitch, depth_pitch},
                            .flags = flags},
         box);
}

static void update(ID3D11DeviceContext4 *context, ID3D11Resource *target, UINT subresource,
                   const D3D11_BOX *box, const void *data, UINT row_pitch, UINT depth_pitch)
{
    update1(context, target, subresource, box, data, row_pitch, depth_pitch, 0);
}

static void copy_region1(ID3D11DeviceContext4 *context, ID3D11Resource *target, UINT target_subresource,
                         UINT x, UINT y, UINT z, ID3D11Resource *source, UINT source_subresource,
                         const D3D11_BOX *box, UINT flags)
{
    move((struct byte_call){BYTES_COPY_REGION, context, builtin_resource_from(target),
                            builtin_resource_from(source), target_subresource, source_subresource, x, y, z,
                            .flags = flags},
         box);
}

static void copy_region(ID3D11DeviceContext4 *context, ID3D11Resource *target, UINT target_subresource,
                        UINT x, UINT y, UINT z, ID3D11Resource *source, UINT source_subresource,
                        const D3D11_BOX *box)
{
    copy_region1(context, target, target_subresource, x, y, z, source, source_subresource, box, 0);
}

static void copy_resource(ID3D11DeviceContext4 *context, ID3D11Resource *target, ID3D11Resource *source)
{
    for (UINT i = 0; i < builtin_subresource_count(builtin_resource_from(source)); i++)
        move((struct byte_call){BYTES_COPY_RESOURCE, context, builtin_resource_from(target),
                                builtin_resource_from(source), i, .source_subresource = i},
             NULL);
}

static HRESULT map(ID3D11DeviceContext4 *context, ID3D11Resource *resource, UINT subresource, D3D11_MAP type,
                   UINT flags, D3D11_MAPPED_SUBRESOURCE *mapped)
{
    const HRESULT result = correct_context->Map(context, resource, subresource, type, flags, mapped);
    if (SUCCEEDED(result) && mapped)
        alter_call(&(struct byte_call){BYTES_MAP, context, builtin_resource_from(resource),
                                       .target_subresource = subresource, .flags = type, .mapped = mapped});
    return result;
}

static void unmap(ID3D11DeviceContext4 *context, ID3D11Resource *resource, UINT subresource)
{
    alter_call(&(struct byte_call){BYTES_UNMAP, context, builtin_resource_from(resource),
                                   .target_subresource = subresource});
    correct_context->Unmap(context, resource, subresource);
}

void plant_in_transfers(const struct fault *fault, ID3D11Device5Vtbl *device,
                        ID3D11DeviceContext4Vtbl *context)
{
    alter_call = fault->move_bytes;
    if (!alter_call)
        return;
    device->CreateTexture2D = create_texture2d;
    device->CreateTexture3D = create_texture3d;
    context->UpdateSubresource = update;
    context->UpdateSubresource1 = update1;
    context->CopySubresourceRegion = copy_region;
    context->CopySubresourceRegion1 = copy_region1;
    context->CopyResource = copy_resource;
    context->Map = map;
    context->Unmap = unmap;
}
