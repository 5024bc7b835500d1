/* What the runner knows of a swap chain: the description of its buffers, as the case asked for them. */
#ifndef RUNNER_EXECUTE_DXGI_SWAP_CHAIN_RECORD_H
#define RUNNER_EXECUTE_DXGI_SWAP_CHAIN_RECORD_H

#include "runner/execute/resources/objects.h"

/* Of the square window, whose size a width or height of 0 stands for. */
enum {
    WINDOW_SIDE = 64
};

/* NULL gives an empty description. */
struct dc_resource_facts back_buffer_of_desc(const DXGI_SWAP_CHAIN_DESC *desc);
struct dc_resource_facts back_buffer_of_desc1(const DXGI_SWAP_CHAIN_DESC1 *desc);

void record_swap_chain(struct object *swap_chain, const struct dc_resource_facts *buffer);
void record_resize(const struct object *swap_chain, UINT width, UINT height, DXGI_FORMAT format);
void record_back_buffer(struct object *buffer, const struct object *swap_chain);

#endif
