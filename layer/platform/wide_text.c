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
