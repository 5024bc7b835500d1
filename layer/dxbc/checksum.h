/* The checksum in a DXBC header. It is MD5 with another padding: see Microsoft's HLSL specification INF-0004.
 */
#ifndef LAYER_DXBC_CHECKSUM_H
#define LAYER_DXBC_CHECKSUM_H

#include "layer/dxbc/container.h"

enum {
    DC_DXBC_CHECKSUM_OFFSET = 4,
    DC_DXBC_CHECKSUM_SIZE = 16
};

/* Computes the checksum of all that follows it. The bytes must hold at least a header. */
void dc_dxbc_compute_checksum(struct dc_dxbc_bytes container, uint8_t checksum[DC_DXBC_CHECKSUM_SIZE]);

bool dc_dxbc_has_right_checksum(struct dc_dxbc_bytes container);

#endif
