/* Writes JSON as cJSON does. Its own printer takes several times as long, mostly over numbers. */
#ifndef RUNNER_BASE_JSON_TEXT_H
#define RUNNER_BASE_JSON_TEXT_H

#include "runner/base/text.h"

#include <cjson/cJSON.h>

/* On one line, without spaces. */
void text_add_json(struct text *text, const cJSON *json);

/* The same. The caller frees the result. */
char *json_to_string(const cJSON *json);

#endif
