/* Fills C structs from JSON, as their field tables say. */
#ifndef RUNNER_LOAD_DECODE_H
#define RUNNER_LOAD_DECODE_H

#include "runner/load/decoder.h"

enum {
    MAX_DECODE_TARGETS = 5
};

/* A zeroed struct and its fields. */
struct decode_target {
    const struct field *fields;
    void *memory;
};

/* Shares an object's keys out among the targets. A key that none of them has is refused. */
bool decode_object(struct decoder *decoder, const cJSON *object, const struct decode_target *targets,
                   size_t count);

/* As decode_object(), with one target. */
bool decode_struct(struct decoder *decoder, const cJSON *object, const struct field *fields, void *memory);

/* The field that has `key` as its name or alias, or NULL. `fields` may be NULL. */
const struct field *find_field(const struct field *fields, const char *key);

#endif
