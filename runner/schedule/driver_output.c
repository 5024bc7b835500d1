#include "runner/schedule/driver_output.h"

#include "runner/base/encoding.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    HALF_BYTES = MAX_OUTPUT_BYTES / 2
};

static bool continues_character(char byte)
{
    return (byte & 0xC0) == 0x80;
}

/* Leaves at most HALF_BYTES, and cuts between lines if it can. */
static void trim_end(struct driver_output *output)
{
    struct text *end = &output->end;
    if (end->length <= HALF_BYTES)
        return;
    size_t cut = end->length - HALF_BYTES;
    const char *newline = memchr(end->chars + cut, '\n', HALF_BYTES - 1);
    if (newline)
        cut = (size_t)(newline - end->chars) + 1;
    while (continues_character(end->chars[cut]))
        cut++;
    text_drop_start(end, cut);
    output->dropped_bytes += cut;
}

static void keep_line(struct driver_output *output, const struct text *line)
{
    const size_t room = output->end.length > 0 ? 0 : HALF_BYTES - output->start.length;
    const size_t length = valid_text_length(line->chars, room);
    text_add_bytes(&output->start, line->chars, length);
    if (length < line->length)
        text_add_bytes(&output->end, line->chars + length, line->length - length);
    if (output->end.length > MAX_LINE_BYTES)
        trim_end(output);
}

/* Empties `raw`. NULs and bytes that are not UTF-8 become question marks. */
static void finish_line(struct driver_output *output, struct text *raw)
{
    while (raw->length > 0 && raw->chars[raw->length - 1] == '\r')
        raw->chars[--raw->length] = '\0';
    if (raw->length == 0)
        return;
    for (size_t at = 0; (at += valid_text_length(raw->chars + at, raw->length - at)) < raw->length;)
        raw->chars[at] = '?';
    if (output->filter && !output->match.line)
        output->match = output_filter_match(output->filter, raw->chars);
    text_add(raw, "\n");
    keep_line(output, raw);
    text_drop_start(raw, raw->length);
}

void output_add(struct driver_output *output, enum output_stream stream, const char *bytes, size_t count)
{
    if (output->echoes && count > 0)
        fwrite(bytes, 1, count, stderr);
    struct text *line = &output->unfinished_lines[stream];
    for (size_t at = 0; at < count;) {
        const size_t room = MAX_LINE_BYTES - line->length;
        const size_t available = count - at < room ? count - at : room;
        const char *newline = memchr(bytes + at, '\n', available);
        const size_t length = newline ? (size_t)(newline - bytes) - at : available;
        text_add_bytes(line, bytes + at, length);
        at += newline ? length + 1 : length;
        if (newline || line->length == MAX_LINE_BYTES)
            finish_line(output, line);
    }
}

char *output_take(struct driver_output *output, struct output_match *match)
{
    for (enum output_stream stream = 0; stream < OUTPUT_STREAM_COUNT; stream++)
        finish_line(output, &output->unfinished_lines[stream]);
    trim_end(output);
    struct text lines = output->start;
    if (output->dropped_bytes > 0)
        text_format(&lines, "\n[%zu bytes left out]\n", output->dropped_bytes);
    if (output->end.length > 0)
        text_add(&lines, output->end.chars);
    if (lines.length > 0)
        lines.chars[lines.length - 1] = '\0';

    *match = output->match;
    output->match = (struct output_match){0};
    output->start = (struct text){0};
    output_free(output);
    return lines.chars;
}

void output_free(struct driver_output *output)
{
    for (enum output_stream stream = 0; stream < OUTPUT_STREAM_COUNT; stream++)
        free(output->unfinished_lines[stream].chars);
    free(output->start.chars);
    free(output->end.chars);
    output_match_free(&output->match);
    *output = (struct driver_output){.echoes = output->echoes, .filter = output->filter};
}
