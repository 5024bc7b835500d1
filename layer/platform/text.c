#include "layer/platform/text.h"

#include <stddef.h>

int dc_decode_utf8(const char *text, uint32_t *code)
{
    static const uint32_t min_code[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    *code = bytes[0];
    if (*code < 0x80)
        return 1;
    if (*code < 0xc0 || *code >= 0xf8)
        return 0;

    const int length = 2 + (*code >= 0xe0) + (*code >= 0xf0);
    *code &= 0x7fU >> length;
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3fU);
    }
    const bool is_surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code >= min_code[length] && *code <= 0x10ffff && !is_surrogate ? length : 0;
}

bool dc_pattern_matches(const char *pattern, const char *name)
{
    /* After a mismatch, only the latest star needs to take one more character. */
    const char *after_star = NULL;
    const char *star_end = NULL;
    while (*pattern || (*name && *name != '.')) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = name;
        } else if (*name && *pattern == *name) {
            pattern++;
            name++;
        } else if (after_star && *star_end) {
            pattern = after_star;
            name = ++star_end;
        } else {
            return false;
        }
    }
    return true;
}
