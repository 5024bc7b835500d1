/*
 * Literal data for a `void *`: "zeros", a piece such as {"float": [0, 1]} or {"hex": "44584243"}, or a list
 * of pieces that follow each other. The last piece may be noise, which takes the place of the zeros that pad
 * the data.
 */
#ifndef RUNNER_LOAD_BYTES_H
#define RUNNER_LOAD_BYTES_H

#include "runner/base/text.h"
#include "runner/load/decoder.h"

/* The keys that a piece can have. It has exactly one. */
extern const struct field piece_fields[];

/* "zeros" gives no bytes, since a call pads its data with zeros to the size that the driver reads. */
bool decode_bytes(struct decoder *decoder, const struct field *field, const cJSON *value, char *memory);

/* Adds the bytes that the digits stand for. `json` is blamed if they are not hexadecimal. */
bool add_hex(struct decoder *decoder, const cJSON *json, const char *hex, struct text *bytes);

#endif
