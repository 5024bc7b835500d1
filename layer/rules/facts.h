/* What the Direct3D 11 checks are told about a device, a resource and a view. */
#ifndef LAYER_RULES_FACTS_H
#define LAYER_RULES_FACTS_H

#include "layer/formats/format.h"

struct dc_device_facts {
    D3D_FEATURE_LEVEL level;
    D3D_FEATURE_LEVEL portability_level; /* 0 for none. */
    /* CheckFormatSupport as the application sees it: in enforce mode, less what the documents forbid. */
    UINT format_support[DC_FORMAT_COUNT];
};

/* A buffer's or any texture's description. An axis or count that the type lacks is 1. */
struct dc_resource_facts {
    D3D11_RESOURCE_DIMENSION dimension;
    UINT width; /* Bytes, for a buffer. */
    UINT height;
    UINT depth;
    UINT mip_levels; /* 0 only in a description that is about to be created. */
    UINT array_size;
    DXGI_FORMAT format;
    DXGI_SAMPLE_DESC samples;
    D3D11_USAGE usage;
    UINT bind_flags;
    UINT cpu_access_flags;
    UINT misc_flags;
};

/* A render target or depth view that is about to be bound. */
struct dc_target_facts {
    bool is_depth;
    UINT slot;
    DXGI_SAMPLE_DESC samples;
};

#endif
