/* Walks the combinations of a case's matrix. */
#ifndef RUNNER_LOAD_MATRIX_MATRIX_H
#define RUNNER_LOAD_MATRIX_MATRIX_H

#include "runner/load/matrix/substitute.h"

enum {
    MAX_CASES = 500000
};

/* Every value in `bindings` has a label_of(). Returns false to stop. */
typedef bool (*combination_visitor)(const struct bindings *bindings, void *user);

/* `matrix` may be NULL, which is one combination of no axes. The last axis changes fastest. */
bool matrix_walk(struct decoder *decoder, const cJSON *tables, const cJSON *matrix, combination_visitor visit,
                 void *user);

/* Refuses a matrix of more than MAX_CASES combinations, without going on to count them all. */
bool matrix_count(struct decoder *decoder, const cJSON *tables, const cJSON *matrix, size_t *count);

#endif
