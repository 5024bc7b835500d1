#include "runner/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool set_error(struct error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof(error->message), format, arguments);
    va_end(arguments);
    return false;
}

bool prefix_error(struct error *error, const char *format, ...)
{
    const struct error inner = *error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof(error->message), format, arguments);
    va_end(arguments);
    const size_t used = strlen(error->message);
    snprintf(error->message + used, sizeof(error->message) - used, "%s", inner.message);
    return false;
}

enum exit_status could_not_run(const struct error *error)
{
    fflush(stdout);
    fputs("d3dconform: ", stderr);
    /* Messages quote users' files, whose control characters must not reach a terminal. */
    for (const char *at = error->message; *at; at++)
        fputc((unsigned char)*at < ' ' && *at != '\n' ? '?' : *at, stderr);
    fputc('\n', stderr);
    return EXIT_COULD_NOT_RUN;
}
