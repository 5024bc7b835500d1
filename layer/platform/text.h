/* UTF-8 and wildcard patterns, for the layer and the runner. */
#ifndef LAYER_PLATFORM_TEXT_H
#define LAYER_PLATFORM_TEXT_H

#include <stdbool.h>
#include <stdint.h>

/*
 * Returns the length of the character that `text` starts with, or 0 if RFC 3629 does not allow it. It reads
 * nothing past a terminator.
 */
int dc_decode_utf8(const char *text, uint32_t *code);

/* `*` stands for any text. A pattern also matches a name that goes on with a dot: "mips" matches "mips.x". */
bool dc_pattern_matches(const char *pattern, const char *name);

#endif
