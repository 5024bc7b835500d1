/* JSON from users: limited in depth, with the line of every value kept for messages. */
#ifndef RUNNER_BASE_JSON_H
#define RUNNER_BASE_JSON_H

#include "runner/base/error.h"

#include <cjson/cJSON.h>
#include <stddef.h>

enum {
    MAX_JSON_DEPTH = 32
};

/* Both give NULL on failure, with "path:line:column: cause". Comments and repeated keys are refused. */
cJSON *parse_json(const char *path, const char *text, struct error *error);
cJSON *read_json_file(const char *path, size_t max_mebibytes, struct error *error);

/* The line is kept in `valueint`, which cJSON has retired but copies. So read numbers from `valuedouble`. */
static inline int json_line(const cJSON *value)
{
    return value->valueint;
}

/* The member with that key in any letter case, or NULL. It is faster than cJSON_GetObjectItem(). */
cJSON *json_member(const cJSON *object, const char *key);

/* Gives a value, and all within it, the line of the place that it was copied to. */
void json_set_line(cJSON *value, int line);

/* `*list` starts as NULL, and is made with its first item. */
void json_append_string(cJSON **list, const char *string);

/* "a number", "a list" and so on. */
const char *json_kind(const cJSON *value);

#endif
