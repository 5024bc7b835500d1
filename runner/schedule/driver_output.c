#include "runner/schedule/driver_output.h"

#include "runner/base/encoding.h"
#include "runner/execute/worker/protocol.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_KEPT_BYTES = 1 << 17,
    LAST_LINES_BYTES = 1500
};

void output_add(struct driver_output *output, const char *bytes, size_t count)
{
    struct text *text = &output->text;
    for (size_t at = 0; at < count; at++) {
        const char *separator = memchr(bytes + at, CASE_SEPARATOR, count - at);
        const size_t length = separator ? (size_t)(separator - bytes) - at : count - at;
        text_add_bytes(text, bytes + at, length);
        if (output->echoes)
            fwrite(bytes + at, 1, length, stderr);
        if (separator)
            text_drop_start(text, text->length);
        at += length;
    }
    if (text->length > MAX_KEPT_BYTES)
        text_drop_start(text, text->length - MAX_KEPT_BYTES / 2);
}

const char *output_text(const struct driver_output *output)
{
    return output->text.length > 0 ? output->text.chars : "";
}

char *output_last_lines(const struct driver_output *output)
{
    const struct text *text = &output->text;
    const size_t start = text->length > LAST_LINES_BYTES ? text->length - LAST_LINES_BYTES : 0;
    struct text lines = {0};
    for (size_t at = start; at < text->length; at++) {
        const size_t length = valid_text_length(text->chars + at, strcspn(text->chars + at, "\r\n"));
        if (length > 0)
            text_format(&lines, "%s%.*s", lines.length ? "\n" : "", (int)length, text->chars + at);
        at += length;
    }
    return lines.chars;
}
