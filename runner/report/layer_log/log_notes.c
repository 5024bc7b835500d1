#include "runner/report/layer_log/log_notes.h"

#include "runner/base/text.h"

#include <stdlib.h>
#include <string.h>

void add_log_note(struct log_notes *notes, struct log_place place, const char *format, ...)
{
    struct text formatted = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&formatted, format, arguments);
    va_end(arguments);
    char *text = text_take(&formatted);

    notes->total++;
    size_t i = 0;
    while (i < notes->count && strcmp(notes->items[i].text, text) != 0)
        i++;
    if (i == notes->count && i < MAX_LOG_NOTES) {
        notes->items[notes->count++] = (struct log_note){text, place, 1};
        return;
    }
    if (i < notes->count)
        notes->items[i].times++;
    else
        notes->left_out++;
    free(text);
}

void log_notes_free(struct log_notes *notes)
{
    for (size_t i = 0; i < notes->count; i++)
        free(notes->items[i].text);
}
