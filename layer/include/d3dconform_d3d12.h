/*
 * The d3dconform validation layer for Direct3D 12, and the rules of Xbox's CreateMinMipShaderResourceViewX.
 * It declares no Direct3D type, so it can sit before or after any d3d12.h or a console's header, in C or C++.
 */
#ifndef D3DCONFORM_D3D12_H
#define D3DCONFORM_D3D12_H

#include "d3dconform.h"

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct ID3D12Device;
struct ID3D12Resource;
struct D3D12_CPU_DESCRIPTOR_HANDLE;
struct D3D12_RESOURCE_DESC;
struct D3D12_SHADER_RESOURCE_VIEW_DESC;

/*
 * Starts checking a PC device. Call it straight after creating the device, and go on using the same pointer.
 * `options` may be NULL. D3D12CreateDevice may return a device that is attached already, and that one keeps
 * its first options.
 *
 * The layer holds no reference, and ends with the device. If it cannot attach, it says why, changes
 * nothing and returns false.
 */
D3DCONFORM_API bool d3dconform_attach_d3d12(struct ID3D12Device *device,
                                            const struct d3dconform_options *options);

/* What a MinMip view combines. These are its attributes, and not the console's bits, which are not public. */
struct d3dconform_minmip_descriptor {
    bool valid;   /* The call raised no error. It may have raised warnings. */
    bool is_null; /* It views no map, and all that follows is zero. */

    uint64_t target_width;
    uint32_t target_height;
    uint32_t target_mip_levels; /* MipLevels 0 is resolved to the full chain. */

    uint64_t map_width;
    uint32_t map_height;
    uint32_t map_format; /* A DXGI_FORMAT. */

    /* From pDesc, or else the defaults. */
    uint32_t view_dimension; /* A D3D12_SRV_DIMENSION. */
    uint32_t first_slice;
    uint32_t slice_count;
};

/*
 * CreateMinMipShaderResourceViewX for a PC: after `device` come its five parameters. A valid call writes an
 * ordinary shader resource view of the map, or a null descriptor if the map is NULL. The result says which.
 *
 * It has the mode and outputs that d3dconform_attach_d3d12 gave the device, or else those of the environment.
 * After an error, enforce mode writes a null descriptor, and report mode hands the map and pDesc to the
 * driver as they are.
 */
D3DCONFORM_API struct d3dconform_minmip_descriptor d3dconform_create_minmip_view(
    struct ID3D12Device *device, struct ID3D12Resource *pTargetedResource,
    const struct D3D12_RESOURCE_DESC *pTargetedResourceDesc, struct ID3D12Resource *pMinMipResource,
    const struct D3D12_SHADER_RESOURCE_VIEW_DESC *pDesc, struct D3D12_CPU_DESCRIPTOR_HANDLE DestDescriptor);

enum d3dconform_reserved {
    D3DCONFORM_RESERVED_UNKNOWN, /* The target's Layout is then the only hint. */
    D3DCONFORM_RESERVED_YES,
    D3DCONFORM_RESERVED_NO,
};

/* The arguments of one CreateMinMipShaderResourceViewX call. A pointer is NULL where the argument is. */
struct d3dconform_minmip_call {
    const struct D3D12_RESOURCE_DESC *target_resource;  /* What GetDesc says of pTargetedResource. */
    const struct D3D12_RESOURCE_DESC *target_desc;      /* pTargetedResourceDesc. */
    const struct D3D12_RESOURCE_DESC *map;              /* What GetDesc says of pMinMipResource. */
    const struct D3D12_SHADER_RESOURCE_VIEW_DESC *view; /* pDesc. */
    enum d3dconform_reserved target_is_reserved;
    /*
     * D3D12XBOX_TEXTURE_LAYOUT_SWIZZLE_MODE_256B_S, from your console's header: its value is not public. With
     * 0, a finding of severity info says that the map's layout was not checked.
     */
    uint32_t layout_256b_s;
};

/*
 * The same rules over descriptions, for a console build to call beside the real function. It needs no
 * device, keeps no state, allocates nothing and makes no system call. Findings go to `callback`, which may be
 * NULL, and nowhere else. After an error the descriptor is null.
 */
D3DCONFORM_API struct d3dconform_minmip_descriptor
d3dconform_check_minmip_view(const struct d3dconform_minmip_call *call, d3dconform_callback callback,
                             void *user);

#ifdef __cplusplus
}
#endif

#endif
