#include "runner/base/encoding.h"

#include "layer/platform/text.h"
#include "layer/platform/wide_text.h"
#include "runner/base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Sets `*length` past the terminator if a NUL or half a unit cuts the text short, so that it is refused. */
static char *from_utf16(const char *bytes, size_t count, size_t *length)
{
    /* WCHAR need not have 16 bits on Linux, so the units are copied one by one. */
    WCHAR *wide = allocate(count / 2 + 1, sizeof(*wide));
    size_t units = 0;
    for (; units < count / 2; units++) {
        wide[units] = (WCHAR)((unsigned char)bytes[2 * units] | (unsigned char)bytes[2 * units + 1] << 8);
        if (!wide[units])
            break;
    }
    char *text = exit_if_null(dc_narrow(wide));
    free(wide);
    *length = 2 * units == count ? strlen(text) : strlen(text) + 1;
    return text;
}

size_t valid_text_length(const char *text, size_t max_length)
{
    size_t valid = 0;
    while (valid < max_length && text[valid]) {
        uint32_t code;
        const size_t length = (size_t)dc_decode_utf8(text + valid, &code);
        if (length == 0 || valid + length > max_length)
            break;
        valid += length;
    }
    return valid;
}

bool is_marked_utf16(const char *bytes, size_t count)
{
    return count >= 2 && memcmp(bytes, "\xff\xfe", 2) == 0;
}

char *decode_text(const char *path, const char *bytes, size_t count, struct error *error)
{
    char *text = NULL;
    if (is_marked_utf16(bytes, count)) {
        text = from_utf16(bytes + 2, count - 2, &count);
    } else {
        const size_t mark = count >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
        count -= mark;
        text = memcpy(allocate(count + 1, 1), bytes + mark, count);
    }

    const size_t valid = valid_text_length(text, count);
    if (valid == count)
        return text;
    size_t line = 1;
    for (size_t i = 0; i < valid; i++)
        line += text[i] == '\n';
    set_error(error, "%s:%zu: byte 0x%02x is not UTF-8 text; save the file as UTF-8", path, line,
              (unsigned char)text[valid]);
    free(text);
    return NULL;
}
