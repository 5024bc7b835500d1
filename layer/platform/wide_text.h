/* Direct3D's wide strings and UTF-16 files, on any platform. */
#ifndef LAYER_PLATFORM_WIDE_TEXT_H
#define LAYER_PLATFORM_WIDE_TEXT_H

#include "layer/platform/direct3d.h"

/* Converts to UTF-8. To be freed. NULL if out of memory. */
char *dc_narrow(const WCHAR *wide);

/* Whether a file begins with a UTF-16 byte order mark. */
bool dc_is_marked_utf16(const char *bytes, size_t count);

/*
 * The text of a file without its byte order mark, converted to UTF-8 if the mark is that of UTF-16. Other
 * bytes are not checked. `*is_whole` is false if a NUL or half a unit cuts it short. To be freed. NULL if out
 * of memory.
 */
char *dc_decode_file(const char *bytes, size_t count, bool *is_whole);

#endif
