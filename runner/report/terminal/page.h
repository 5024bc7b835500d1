/* Lines for a terminal or a log. Whatever is formatted into them is escaped, so it may come from anywhere. */
#ifndef RUNNER_REPORT_TERMINAL_PAGE_H
#define RUNNER_REPORT_TERMINAL_PAGE_H

#include "runner/base/text.h"

#include <stdbool.h>

enum style {
    STYLE_PLAIN,
    STYLE_STRONG,
    STYLE_FAINT,
    STYLE_GOOD,
    STYLE_DOUBTFUL,
    STYLE_BAD,
};

/* Starts as {0} for plain text. */
struct page {
    struct text text;
    bool coloured;
    bool is_for_stderr;
};

bool output_is_terminal(void);

/* Coloured if standard output is a terminal that can show it, and NO_COLOR is not set. */
struct page page_for_output(void);

/* The same for standard error. */
struct page page_for_errors(void);

PRINTF_LIKE(3) void page_add(struct page *page, enum style style, const char *format, ...);
PRINTF_LIKE(3) void page_line(struct page *page, enum style style, const char *format, ...);
void page_end_line(struct page *page);

/* A line with its label in the margin. */
PRINTF_LIKE(3) void page_field(struct page *page, const char *label, const char *format, ...);

/* The same for prose, broken into lines. Adds nothing for NULL. */
void page_paragraph(struct page *page, const char *label, const char *prose);

/* Writes the page to its stream and empties it. */
void page_print(struct page *page);

/* "s" unless the count is 1. */
const char *plural(size_t count);

#endif
