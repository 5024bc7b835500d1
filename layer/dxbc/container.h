/*
 * The DXBC container: a header, a table of offsets, and tagged chunks. Nothing in this folder allocates or
 * reads outside the bytes that it is given, which need no alignment. Results point into those bytes.
 */
#ifndef LAYER_DXBC_CONTAINER_H
#define LAYER_DXBC_CONTAINER_H

#include "layer/platform/language.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    DC_DXBC_HEADER_SIZE = 32,
    DC_DXBC_TAG_SIZE = 4,
    DC_DXBC_CHUNK_HEADER_SIZE = 8 /* The tag, and the size of the data. */
};

/* A whole container, or the data of a chunk. `data` is NULL for a chunk that is absent. */
struct dc_dxbc_bytes {
    const uint8_t *data;
    uint32_t size;
};

/* Why bytecode cannot be read, as a clause for a message. It is written only on failure. */
struct dc_dxbc_error {
    char text[160];
};

/* Returns false. */
PRINTF_LIKE(2) bool dc_dxbc_fail(struct dc_dxbc_error *error, const char *format, ...);

static inline uint32_t dc_dxbc_word(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* Whether there are enough bytes to tell that they are something other than DXBC. */
bool dc_dxbc_has_other_magic(const void *bytecode, size_t length);

/* Checks the header and that each chunk is in bounds. `container` gets the header's size, at most `length`.
 */
bool dc_dxbc_open(const void *bytecode, size_t length, struct dc_dxbc_bytes *container,
                  struct dc_dxbc_error *error);

/* The first chunk with this tag, such as "SHDR", in a container from dc_dxbc_open(). */
struct dc_dxbc_bytes dc_dxbc_find_chunk(struct dc_dxbc_bytes container, const char *tag);

#endif
