/* Reads the fields that end up as an integer: numbers, constants, flags, formats and answers. */
#ifndef RUNNER_LOAD_NUMBER_H
#define RUNNER_LOAD_NUMBER_H

#include "runner/load/decoder.h"

bool decode_number(struct decoder *decoder, const struct field *field, const cJSON *value, uint64_t *number);

/* The names that a field takes. NULL if it has none. */
const struct dc_constants *field_constants(const struct field *field);

#endif
