/* The step that writes to a subresource through Map. */
#ifndef RUNNER_EXECUTE_MODEL_WRITE_H
#define RUNNER_EXECUTE_MODEL_WRITE_H

#include "runner/base/noise.h"
#include "runner/execute/execution.h"

struct write_arguments {
    struct object *write, *context;
    UINT Subresource;
    D3D11_MAP MapType;
    UINT MapFlags;
    bool surface, aligned, spanned;
    const D3D11_BOX *box;
    const uint8_t *data;
    uint32_t data_size;
    struct noise noise;
};

/* The bytes of the box without gaps, and where they go. */
struct write_data {
    uint8_t *bytes;
    size_t row_size, rows, layers;
    size_t left, top, front; /* In bytes, rows and depth slices. */
    /* Of the whole subresource, for judging the pitches. */
    size_t mapped_row_size, mapped_rows, mapped_layers;
};

/* The flags with which IDXGISurface::Map does what that map type does. */
UINT surface_map_flags(D3D11_MAP type);

/* Fails if the box does not fit. Otherwise the caller frees the bytes. */
bool prepare_write_data(const struct write_arguments *arguments, struct write_data *data,
                        struct error *error);

#endif
