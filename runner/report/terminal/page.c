#include "runner/report/terminal/page.h"

#include "runner/report/escape.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum {
    LABEL_WIDTH = 9,
    PROSE_WIDTH = 86
};

bool output_is_terminal(void)
{
    return uv_guess_handle(fileno(stdout)) == UV_TTY;
}

static struct page page_for(FILE *stream)
{
    const char *terminal = getenv("TERM");
    const char *no_colour = getenv("NO_COLOR");
    return (struct page){.coloured = terminal && strcmp(terminal, "dumb") != 0 &&
                                     !(no_colour && *no_colour) && uv_guess_handle(fileno(stream)) == UV_TTY,
                         .is_for_stderr = stream == stderr};
}

struct page page_for_output(void)
{
    return page_for(stdout);
}

struct page page_for_errors(void)
{
    return page_for(stderr);
}

PRINTF_LIKE_LIST(3)
static void add_list(struct page *page, enum style style, const char *format, va_list arguments)
{
    static const char *const codes[] = {
        [STYLE_STRONG] = "1",      [STYLE_FAINT] = "2",  [STYLE_GOOD] = "1;32",
        [STYLE_DOUBTFUL] = "1;33", [STYLE_BAD] = "1;31",
    };
    const bool styled = page->coloured && style != STYLE_PLAIN;
    struct text raw = {0};
    text_format_list(&raw, format, arguments);
    if (styled)
        text_format(&page->text, "\x1b[%sm", codes[style]);
    add_for_terminal(&page->text, raw.chars);
    if (styled)
        text_add(&page->text, "\x1b[0m");
    free(raw.chars);
}

void page_add(struct page *page, enum style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_list(page, style, format, arguments);
    va_end(arguments);
}

void page_line(struct page *page, enum style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_list(page, style, format, arguments);
    va_end(arguments);
    page_end_line(page);
}

void page_end_line(struct page *page)
{
    text_add(&page->text, "\n");
}

void page_field(struct page *page, const char *label, const char *format, ...)
{
    page_add(page, STYLE_FAINT, "  %-*s ", LABEL_WIDTH, label);
    va_list arguments;
    va_start(arguments, format);
    add_list(page, STYLE_PLAIN, format, arguments);
    va_end(arguments);
    page_end_line(page);
}

/* As many whole words as fit, and at least one. */
static size_t line_length(const char *prose)
{
    if (strnlen(prose, PROSE_WIDTH + 1) <= PROSE_WIDTH)
        return strlen(prose);
    for (size_t length = PROSE_WIDTH; length > 0; length--)
        if (prose[length] == ' ')
            return length;
    return strcspn(prose, " ");
}

void page_paragraph(struct page *page, const char *label, const char *prose)
{
    for (; prose && *(prose += strspn(prose, " ")); label = "") {
        const size_t length = line_length(prose);
        page_field(page, label, "%.*s", (int)length, prose);
        prose += length;
    }
}

void page_print(struct page *page)
{
    char *text = text_take(&page->text);
    FILE *stream = page->is_for_stderr ? stderr : stdout;
    /* main() reports an error that is left on the stream. A reader that has seen enough is none. */
    if ((fputs(text, stream) < 0 || fflush(stream) != 0) && errno == EPIPE)
        clearerr(stream);
    free(text);
}

const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}
