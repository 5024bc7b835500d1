/* The calls that move bytes, in one form for the faults in copies, updates and maps. */
#ifndef RUNNER_TESTS_FAULTY_BYTE_CALLS_H
#define RUNNER_TESTS_FAULTY_BYTE_CALLS_H

#include "runner/tests/faulty/calls.h"

enum byte_method {
    BYTES_INITIAL, /* For each subresource of a new texture that has initial data. */
    BYTES_UPDATE,
    BYTES_COPY_REGION,
    BYTES_COPY_RESOURCE, /* For each subresource. */
    BYTES_MAP,           /* After the correct device has answered. */
    BYTES_UNMAP,
};

struct byte_call {
    enum byte_method method;
    ID3D11DeviceContext4 *context;
    struct builtin_resource *target, *source;
    UINT target_subresource, source_subresource;
    UINT x, y, z;
    bool has_box;
    D3D11_BOX box;
    D3D11_SUBRESOURCE_DATA data;
    UINT flags; /* CopyFlags, or the map type. */
    D3D11_MAPPED_SUBRESOURCE *mapped;
    bool done; /* The correct device does not get the call. */
};

/* Has the correct device move the bytes now, and sets `done`. */
void move_correctly(struct byte_call *call);

/* Passes each 32 bits of the target's subresource through `alter`. */
void alter_words(const struct byte_call *call, UINT32 (*alter)(UINT32 word));

void plant_in_transfers(const struct fault *fault, ID3D11Device5Vtbl *device,
                        ID3D11DeviceContext4Vtbl *context);

static inline const struct dc_format *format_of(const struct builtin_resource *resource)
{
    return dc_format(resource->desc.Format);
}

static inline bool is_staging(const struct builtin_resource *resource)
{
    return resource->desc.Usage == D3D11_USAGE_STAGING;
}

static inline bool is_of_dimension(const struct builtin_resource *resource,
                                   D3D11_RESOURCE_DIMENSION dimension)
{
    return resource->dimension == dimension;
}

#endif
