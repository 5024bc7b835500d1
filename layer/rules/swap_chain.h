/* The creation, resizing and presenting of a Direct3D 11 device's swap chain. */
#ifndef LAYER_RULES_SWAP_CHAIN_H
#define LAYER_RULES_SWAP_CHAIN_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

/* What shows the swap chain. The method that creates it decides this. */
enum dc_swap_chain_target {
    DC_TARGET_HWND,
    DC_TARGET_CORE_WINDOW,
    DC_TARGET_COMPOSITION,
    DC_TARGET_SURFACE_HANDLE,
};

/* The parameters that hold the description, whose names differ between methods. */
struct dc_swap_chain_parameters {
    const char *width, *height, *format, *sample_count, *sample_quality, *usage, *buffer_count, *swap_effect,
        *flags;
};

/* `desc` is the text before each member's name, and `mode` the text before those of DXGI_MODE_DESC. */
#define DC_SWAP_CHAIN_PARAMETERS(desc, mode)                                                                 \
    {                                                                                                        \
        mode "Width", mode "Height", mode "Format", desc "SampleDesc.Count", desc "SampleDesc.Quality",      \
            desc "BufferUsage", desc "BufferCount", desc "SwapEffect", desc "Flags"                          \
    }

struct dc_swap_chain_facts {
    enum dc_swap_chain_target target;
    DXGI_SWAP_CHAIN_DESC1 desc;
};

struct dc_swap_chain_facts dc_swap_chain_facts(const DXGI_SWAP_CHAIN_DESC *desc);

bool dc_is_flip_model(DXGI_SWAP_EFFECT effect);

/* `quality_levels` is what CheckMultisampleQualityLevels tells the application for the format and count. */
void dc_check_swap_chain(const struct dc_device_facts *device, const struct dc_swap_chain_facts *swap_chain,
                         UINT quality_levels, const struct dc_swap_chain_parameters *parameters,
                         struct dc_findings *findings);

/* The arguments of ResizeBuffers. */
struct dc_resize_facts {
    UINT buffer_count;
    UINT width;
    UINT height;
    DXGI_FORMAT format;
    UINT flags;
};

/* `created` is what the swap chain was created with, or NULL if the layer did not see that. */
void dc_check_resize(const struct dc_device_facts *device, const struct dc_swap_chain_facts *created,
                     const struct dc_resize_facts *resize, struct dc_findings *findings);

/* The arguments of Present. `created` is as above. */
void dc_check_present(const struct dc_swap_chain_facts *created, UINT sync_interval, UINT flags,
                      struct dc_findings *findings);

#endif
