/* Fills C structs from JSON, as their field tables say. */
#ifndef RUNNER_LOAD_DECODE_H
#define RUNNER_LOAD_DECODE_H

#include "runner/load/decoder.h"

/* A zeroed struct and its fields. */
struct decode_target {
    const struct field *fields;
    void *memory;
};

/* Shares an object's keys out among the targets. A key that none of them has is refused. */
bool decode_object(struct decoder *decoder, const cJSON *object, const struct decode_target *targets,
                   size_t count);

/* The same, for one struct. */
bool decode_struct(struct decoder *decoder, const cJSON *object, const struct field *fields, void *memory);

#endif
