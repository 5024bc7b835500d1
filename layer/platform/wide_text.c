#include "layer/platform/wide_text.h"

#include <stdint.h>
#include <stdlib.h>

static char *write_utf8(char *end, uint32_t code)
{
    static const unsigned char leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    const int continuations = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *end++ = (char)(leads[continuations] | code >> 6 * continuations);
    for (int i = continuations - 1; i >= 0; i--)
        *end++ = (char)(0x80 | (code >> 6 * i & 0x3f));
    return end;
}

char *dc_narrow(const WCHAR *wide)
{
    size_t length = 0;
    while (wide[length])
        length++;
    char *text = calloc(length + 1, 4);
    for (char *end = text; end && *wide; wide++) {
        uint32_t code = (uint32_t)*wide;
        if ((code & ~0x3ffU) == 0xd800 && ((uint32_t)wide[1] & ~0x3ffU) == 0xdc00)
            code = 0x10000 + ((code & 0x3ff) << 10 | ((uint32_t) * ++wide & 0x3ff));
        end = write_utf8(end, code);
    }
    return text;
}

bool dc_is_marked_utf16(const char *bytes, size_t count)
{
    return count >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0);
}

static char *decode_utf16(const unsigned char *bytes, size_t count, bool *is_whole)
{
    const size_t high = bytes[0] == 0xff;
    /* WCHAR need not have 16 bits on Linux, so the units are copied one by one. */
    WCHAR *wide = calloc(count / 2, sizeof(*wide));
    size_t used = 2;
    for (WCHAR *unit = wide; wide && used + 2 <= count; used += 2)
        if (!(*unit++ = (WCHAR)(bytes[used + high] << 8 | bytes[used + !high])))
            break;
    *is_whole = used == count;
    char *text = wide ? dc_narrow(wide) : NULL;
    free(wide);
    return text;
}

char *dc_decode_file(const char *bytes, size_t count, bool *is_whole)
{
    if (dc_is_marked_utf16(bytes, count))
        return decode_utf16((const unsigned char *)bytes, count, is_whole);
    const size_t mark = count >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    char *text = calloc(count - mark + 1, 1);
    if (text && count > mark)
        memcpy(text, bytes + mark, count - mark);
    *is_whole = text && strlen(text) == count - mark;
    return text;
}
