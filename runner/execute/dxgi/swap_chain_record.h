/* What the runner knows of a swap chain: the description of its buffers, as the case asked for them. */
#ifndef RUNNER_EXECUTE_DXGI_SWAP_CHAIN_RECORD_H
#define RUNNER_EXECUTE_DXGI_SWAP_CHAIN_RECORD_H

#include "runner/execute/resources/objects.h"

/* Of the square window, whose size a width or height of 0 stands for. */
enum {
    WINDOW_SIDE = 64
};

/* `desc` is a DXGI_SWAP_CHAIN_DESC if `is_first_form`, or else a DXGI_SWAP_CHAIN_DESC1. It may be NULL. */
struct dc_resource_facts describe_back_buffer(const void *desc, bool is_first_form);

void record_swap_chain(struct object *swap_chain, const struct dc_resource_facts *buffer);
void record_resize(const struct object *swap_chain, UINT width, UINT height, DXGI_FORMAT format);
void record_back_buffer(struct object *buffer, const struct object *swap_chain);

#endif
