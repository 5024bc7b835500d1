/* Keeps users' text as text. Control characters are spelt out, as in \x1b, and bad UTF-8 becomes `?`. */
#ifndef RUNNER_REPORT_ESCAPE_H
#define RUNNER_REPORT_ESCAPE_H

#include "runner/base/text.h"

#include <cjson/cJSON.h>

void add_for_terminal(struct text *text, const char *string);

/* For an attribute or an element. Newlines are kept. */
void add_for_xml(struct text *text, const char *string);

/* For a paragraph or a table cell. */
void add_for_markdown(struct text *text, const char *string);

/* On one line, and safe inside an HTML script element. */
void add_json(struct text *text, const cJSON *json);

/* One argument, for this platform's shell. */
void add_for_shell(struct text *text, const char *argument);

/* `arguments` ends with NULL. `prefix` is not quoted, and may be NULL. The caller frees the result. */
char *shell_command(const char *prefix, const char *const *arguments);

#endif
