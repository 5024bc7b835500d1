#include "runner/execute/worker/driver.h"

#include "runner/base/names.h"
#include "runner/base/text.h"

#include <stdlib.h>

static bool contains_name(const char *text, const char *part)
{
    for (; *text; text++)
        if (without_prefix(text, part) != text)
            return true;
    return false;
}

bool choose_adapter(const char *wanted, const char *const *names, size_t count, size_t *chosen,
                    struct error *error)
{
    /* A longer number is part of a name, such as "4090". */
    const bool is_index = strlen(wanted) <= 2 && !wanted[strspn(wanted, "0123456789")];
    for (*chosen = 0; *chosen < count; ++*chosen)
        if (is_index ? strtoul(wanted, NULL, 10) == *chosen : contains_name(names[*chosen], wanted))
            return true;

    struct text list = {0};
    for (size_t i = 0; i < count; i++)
        text_format(&list, "\n  %zu: %s", i, names[i]);
    set_error(error, "there is no adapter \"%s\". Those present:%s", wanted, count ? list.chars : " none");
    free(list.chars);
    return false;
}
