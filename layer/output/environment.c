#include "layer/output/environment.h"

#include "layer/platform/language.h"
#include "layer/platform/system.h"

#include <ctype.h>
#include <stdlib.h>

static const struct {
    const char *name;
    const char *likely_guess; /* Such as the name of the field of d3dconform_options, where that differs. */
} variables[] = {
    {"D3DCONFORM_BREAK", "D3DCONFORM_BREAK_ON_ERROR"},
    {"D3DCONFORM_DRIVER", NULL},
    {"D3DCONFORM_JSON", "D3DCONFORM_JSON_PATH"},
    {"D3DCONFORM_LEVEL", "D3DCONFORM_PORTABILITY_LEVEL"},
    {"D3DCONFORM_LOG", "D3DCONFORM_LOG_PATH"},
    {"D3DCONFORM_MODE", NULL},
    {"D3DCONFORM_MUTE", NULL},
    {"D3DCONFORM_QUIET", NULL},
    {"D3DCONFORM_REPEATS", "D3DCONFORM_REPEAT_LIMIT"},
    {"D3DCONFORM_SEVERITY", "D3DCONFORM_LEAST_SEVERITY"},
    {"D3DCONFORM_SUPPRESS", "D3DCONFORM_SUPPRESSIONS"},
};

enum {
    MAX_NAME_LENGTH = 63
};

char *dc_setting(const char *name)
{
    char *value = dc_environment(name);
    if (!value)
        return NULL;
    /* `set NAME="value" && game` leaves the quotes and a space, and a script with CRLF a carriage return. */
    static const char padding[] = "\" \t\r\n";
    const char *start = value + strspn(value, padding);
    size_t length = strlen(start);
    while (length > 0 && strchr(padding, start[length - 1]))
        length--;
    memmove(value, start, length);
    value[length] = '\0';
    if (length > 0)
        return value;
    free(value);
    return NULL;
}

/* Whether the two are the same, but for at most one character added, dropped, changed or swapped. */
static bool is_within_one_slip(const char *a, const char *b)
{
    while (*a && *a == *b) {
        a++;
        b++;
    }
    if (!*a || !*b)
        return strlen(a) + strlen(b) <= 1;
    const bool is_swap = a[0] == b[1] && a[1] == b[0] && strcmp(a + 2, b + 2) == 0;
    return is_swap || strcmp(a + 1, b) == 0 || strcmp(a, b + 1) == 0 || strcmp(a + 1, b + 1) == 0;
}

struct listener {
    dc_misspelling_listener tell;
    void *user;
};

static void consider_variable(const char *entry, void *user)
{
    const struct listener *listener = user;
    const size_t length = strcspn(entry, "=");
    if (length > MAX_NAME_LENGTH || !entry[length] || !entry[length + 1])
        return;
    char name[MAX_NAME_LENGTH + 1] = {0};
    char upper_case[MAX_NAME_LENGTH + 1] = {0};
    for (size_t i = 0; i < length; i++) {
        name[i] = entry[i];
        upper_case[i] = (char)toupper((unsigned char)entry[i]);
    }
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *guess = variables[i].likely_guess;
        if (!is_within_one_slip(upper_case, variables[i].name) && !(guess && strcmp(upper_case, guess) == 0))
            continue;
        char *value = dc_environment(variables[i].name);
        if (!value)
            listener->tell(listener->user, name, variables[i].name);
        free(value);
    }
}

void dc_find_misspelt_settings(dc_misspelling_listener tell, void *user)
{
    dc_visit_environment(consider_variable, &(struct listener){tell, user});
}
