/* Turns the bytes of a text file into UTF-8. */
#ifndef RUNNER_BASE_ENCODING_H
#define RUNNER_BASE_ENCODING_H

#include "runner/base/error.h"

#include <stddef.h>

/* Takes UTF-8, or UTF-16 with its byte order mark, as PowerShell writes it. NULL on failure. */
char *decode_text(const char *path, const char *bytes, size_t count, struct error *error);

/* The length of the longest start of the string that is valid UTF-8 and at most `max_length` bytes long. */
size_t valid_text_length(const char *text, size_t max_length);

#endif
