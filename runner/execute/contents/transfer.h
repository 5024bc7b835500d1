/*
 * Moves texels between a single-sampled texture and memory, laid out as struct subresource says.
 *
 * At feature levels 9_x Windows reads back neither 3D textures nor ones whose only bind flag is
 * SHADER_RESOURCE (Microsoft, "10Level9 ID3D11DeviceContext Methods").
 */
#ifndef RUNNER_EXECUTE_CONTENTS_TRANSFER_H
#define RUNNER_EXECUTE_CONTENTS_TRANSFER_H

#include "runner/execute/execution.h"
#include "runner/execute/resources/texture.h"

struct texture_bytes {
    struct dc_resource_facts description;
    uint8_t **subresources; /* By subresource index. */
};

struct texture_bytes allocate_texture_bytes(const struct dc_resource_facts *description);
void free_texture_bytes(struct texture_bytes *bytes);

/* These two end the case and return false if they cannot do it. Only a successful read needs freeing. */
bool read_texture(struct execution *execution, ID3D11Resource *texture, struct texture_bytes *bytes);
bool write_subresource(struct execution *execution, ID3D11Resource *texture, UINT index, const void *bytes);

/* The first `size` bytes of a buffer, for the caller to free. NULL if the case has ended. */
uint8_t *read_buffer(struct execution *execution, ID3D11Buffer *buffer, UINT size);

#endif
