#include "runner/base/encoding.h"

#include "runner/base/memory.h"

#include <pcre2.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include "layer/platform/direct3d.h"
#else
#include <iconv.h>
#endif

/* `text` has room for three bytes a unit. Stops early at what is not UTF-16. */
static size_t from_utf16(const char *units, size_t count, char *text)
{
#ifdef _WIN32
    return (size_t)WideCharToMultiByte(CP_UTF8, 0, (const WCHAR *)units, (int)count, text, (int)count * 3,
                                       NULL, NULL);
#else
    char *in = (char *)units;
    char *out = text;
    size_t in_left = count * 2;
    size_t out_left = count * 3;
    iconv_t converter = iconv_open("UTF-8", "UTF-16LE");
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    /* The NUL after what was converted marks the place of a bad unit. */
    return (size_t)(out - text) + (in_left ? 1 : 0);
#endif
}

size_t valid_text_length(const char *bytes, size_t count)
{
    count = strnlen(bytes, count);
    /* Any match checks its whole subject, and PCRE2 says where that failed. */
    int problem = 0;
    PCRE2_SIZE place = 0;
    pcre2_code *anything = pcre2_compile((PCRE2_SPTR) "", 0, PCRE2_UTF, &problem, &place, NULL);
    pcre2_match_data *match = pcre2_match_data_create(1, NULL);
    if (pcre2_match(anything, (PCRE2_SPTR)bytes, count, 0, 0, match, NULL) < 0)
        count = pcre2_get_startchar(match);
    pcre2_match_data_free(match);
    pcre2_code_free(anything);
    return count;
}

bool is_marked_utf16(const char *bytes, size_t count)
{
    return count >= 2 && memcmp(bytes, "\xff\xfe", 2) == 0;
}

char *decode_text(const char *path, const char *bytes, size_t count, struct error *error)
{
    char *text = NULL;
    if (is_marked_utf16(bytes, count)) {
        text = allocate(count / 2 * 3 + 2, 1);
        count = from_utf16(bytes + 2, count / 2 - 1, text) + count % 2;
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
