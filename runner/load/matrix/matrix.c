#include "runner/load/matrix/matrix.h"

#include "runner/base/json.h"

#include <stdlib.h>

struct walk {
    struct decoder *decoder;
    struct bindings bindings;
    cJSON *fixed_values[MOST_AXES]; /* Of the axes that depend on no other, worked out once. */
    size_t ends;                    /* Combinations, and places where an empty table gave none. */
    combination_visitor visit;
    void *user;
};

static bool values_are_usable(struct decoder *decoder, const cJSON *axis, const cJSON *values)
{
    if (!cJSON_IsArray(values))
        return refuse(decoder, axis, "must be a list or a \"@table\", not %s", json_kind(values));
    for (const cJSON *value = values->child; value; value = value->next) {
        char *label = label_of(value);
        const bool has_label = label && *label;
        free(label);
        if (!has_label)
            return refuse(decoder, value,
                          "this value cannot show in a case's name; write it as {\"name\": \"...\", ...}");
    }
    return true;
}

/* NULL on failure. The caller deletes the values unless they were kept as fixed. */
static cJSON *values_of(struct walk *walk, const cJSON *axis)
{
    cJSON **fixed = &walk->fixed_values[walk->bindings.count];
    if (*fixed)
        return *fixed;
    bool uses_axes = false;
    cJSON *values = substitute(walk->decoder, &walk->bindings, axis, &uses_axes);
    if (!values || !values_are_usable(walk->decoder, axis, values)) {
        prefix_error(&walk->decoder->place, ".matrix.%s", axis->string);
        cJSON_Delete(values);
        return NULL;
    }
    if (!uses_axes)
        *fixed = values;
    return values;
}

static bool walk_axis(struct walk *walk, const cJSON *axis)
{
    if (!axis) {
        walk->ends++;
        return walk->visit(&walk->bindings, walk->user);
    }
    cJSON *values = values_of(walk, axis);
    if (!values)
        return false;
    walk->ends += !values->child;

    bool ok = true;
    const size_t index = walk->bindings.count++;
    for (const cJSON *value = values->child; ok && value; value = value->next) {
        walk->bindings.axes[index] = (struct binding){axis->string, value};
        ok = walk->ends < MOST_CASES
                 ? walk_axis(walk, axis->next)
                 : refuse(walk->decoder, axis, "the matrix has more than the limit of %d combinations",
                          MOST_CASES);
    }
    walk->bindings.count--;
    if (values != walk->fixed_values[index])
        cJSON_Delete(values);
    return ok;
}

bool matrix_walk(struct decoder *decoder, const cJSON *tables, const cJSON *matrix, combination_visitor visit,
                 void *user)
{
    if (matrix && !cJSON_IsObject(matrix))
        return refuse(decoder, matrix, "\"matrix\" must be an object of axes, not %s", json_kind(matrix));
    if (cJSON_GetArraySize(matrix) > MOST_AXES)
        return refuse(decoder, matrix, "the matrix has more than the limit of %d axes", MOST_AXES);

    struct walk walk = {.decoder = decoder, .bindings = {.tables = tables}, .visit = visit, .user = user};
    const bool ok = walk_axis(&walk, matrix ? matrix->child : NULL);
    for (size_t i = 0; i < MOST_AXES; i++)
        cJSON_Delete(walk.fixed_values[i]);
    return ok;
}

static bool count_one(const struct bindings *bindings, void *count)
{
    (void)bindings;
    ++*(size_t *)count;
    return true;
}

bool matrix_count(struct decoder *decoder, const cJSON *tables, const cJSON *matrix, size_t *count)
{
    *count = 0;
    return matrix_walk(decoder, tables, matrix, count_one, count);
}
