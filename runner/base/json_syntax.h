/* Says why a text is not JSON. cJSON gives only the place where it gave up. */
#ifndef RUNNER_BASE_JSON_SYNTAX_H
#define RUNNER_BASE_JSON_SYNTAX_H

#include "runner/base/error.h"

/* Sets "path:line:column: cause". `stop` is that place. */
void explain_json_syntax(const char *path, const char *text, const char *stop, struct error *error);

/* Whether a backslash stands here, within a string, and starts no escape that JSON has. */
bool has_bad_escape(const char *at);

#endif
