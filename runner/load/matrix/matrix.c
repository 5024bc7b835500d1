#include "runner/load/matrix/matrix.h"

#include "runner/base/json.h"
#include "runner/base/names.h"

#include <stdlib.h>

struct walk {
    struct decoder *decoder;
    const cJSON *axes[MAX_AXES + 1]; /* In the order of the name. Ends with NULL. */
    struct bindings bindings;
    cJSON *fixed_values[MAX_AXES]; /* Of the axes that depend on no other, worked out once. */
    size_t ends;                   /* Combinations, and places where an empty table gave none. */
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

static bool walk_axis(struct walk *walk)
{
    const cJSON *axis = walk->axes[walk->bindings.count];
    if (!axis) {
        walk->ends++;
        return walk->visit(&walk->bindings, walk->user);
    }
    cJSON *values = values_of(walk, axis);
    if (!values)
        return false;
    if (!values->child)
        walk->ends++;

    bool ok = true;
    const size_t index = walk->bindings.count++;
    for (const cJSON *value = values->child; ok && value; value = value->next) {
        walk->bindings.items[index] = (struct binding){axis->string, value};
        ok = walk->ends < MAX_CASES
                 ? walk_axis(walk)
                 : refuse(walk->decoder, axis, "the matrix has more than the limit of %d combinations",
                          MAX_CASES);
    }
    walk->bindings.count--;
    if (values != walk->fixed_values[index])
        cJSON_Delete(values);
    return ok;
}

/* The order of an object's keys is lost when a tool sorts them, so the axes may be a list instead. */
static bool find_axes(struct decoder *decoder, const cJSON *matrix, const cJSON **axes)
{
    const bool is_list = cJSON_IsArray(matrix);
    if (!is_list && !cJSON_IsObject(matrix))
        return refuse(decoder, matrix, "\"matrix\" must be an object of axes or a list of them, not %s",
                      json_kind(matrix));
    if (cJSON_GetArraySize(matrix) > MAX_AXES)
        return refuse(decoder, matrix, "the matrix has more than the limit of %d axes", MAX_AXES);
    size_t count = 0;
    for (const cJSON *item = matrix->child; item; item = item->next) {
        if (is_list && (!cJSON_IsObject(item) || cJSON_GetArraySize(item) != 1))
            return refuse(decoder, item,
                          "each item of a \"matrix\" list must be one axis, as in {\"level\": [...]}");
        const cJSON *axis = is_list ? item->child : item;
        for (size_t i = 0; i < count; i++)
            if (same_name(axes[i]->string, axis->string))
                return refuse(decoder, axis, "the axis \"%s\" is already on line %d", axis->string,
                              json_line(axes[i]));
        axes[count++] = axis;
    }
    return true;
}

bool matrix_walk(struct decoder *decoder, const cJSON *tables, const cJSON *matrix, combination_visitor visit,
                 void *user)
{
    struct walk walk = {.decoder = decoder, .bindings = {.tables = tables}, .visit = visit, .user = user};
    const bool ok = (!matrix || find_axes(decoder, matrix, walk.axes)) && walk_axis(&walk);
    for (size_t i = 0; i < MAX_AXES; i++)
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
