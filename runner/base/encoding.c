#include "runner/base/encoding.h"

#include "layer/platform/text.h"
#include "layer/platform/wide_text.h"
#include "runner/base/memory.h"

#include <stdlib.h>

size_t valid_text_length(const char *text, size_t max_length)
{
    size_t valid = 0;
    while (valid < max_length && text[valid]) {
        uint32_t code = (unsigned char)text[valid];
        const size_t length = code <= INT8_MAX ? 1 : (size_t)dc_decode_utf8(text + valid, &code);
        if (length == 0 || valid + length > max_length)
            break;
        valid += length;
    }
    return valid;
}

char *decode_text(const char *path, const char *bytes, size_t count, struct error *error)
{
    bool is_whole = false;
    char *text = exit_if_null(dc_decode_file(bytes, count, &is_whole));
    const size_t valid = valid_text_length(text, SIZE_MAX);
    if (is_whole && !text[valid])
        return text;
    size_t line = 1;
    for (size_t i = 0; i < valid; i++)
        line += text[i] == '\n';
    set_error(error, "%s:%zu: byte 0x%02x is not UTF-8 text; save the file as UTF-8", path, line,
              (unsigned char)text[valid]);
    free(text);
    return NULL;
}
