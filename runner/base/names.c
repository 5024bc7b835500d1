#include "runner/base/names.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    COMPARED_LENGTH = 128
};

bool same_name(const char *a, const char *b)
{
    return strcasecmp(a, b) == 0;
}

const char *without_prefix(const char *name, const char *prefix)
{
    const size_t length = strlen(prefix);
    return strncasecmp(name, prefix, length) == 0 ? name + length : name;
}

void make_lower_case(char *name)
{
    for (; *name; name++)
        *name = (char)tolower((unsigned char)*name);
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Levenshtein's distance, one row at a time. */
static size_t edit_distance(const char *a, const char *b)
{
    const size_t b_length = strnlen(b, COMPARED_LENGTH);
    size_t row[COMPARED_LENGTH + 1];
    for (size_t j = 0; j <= b_length; j++)
        row[j] = j;
    for (size_t i = 0; i < COMPARED_LENGTH && a[i]; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b_length; j++) {
            const size_t replaced = diagonal + (tolower((unsigned char)a[i]) != tolower((unsigned char)b[j]));
            diagonal = row[j + 1];
            row[j + 1] = least(replaced, least(row[j], row[j + 1]) + 1);
        }
    }
    return row[b_length];
}

void nearest_consider(struct nearest *nearest, const char *valid)
{
    const size_t distance = edit_distance(nearest->wrong, valid);
    if (!nearest->name || distance < nearest->distance) {
        nearest->name = valid;
        nearest->distance = distance;
    }
}

const char *nearest_hint(struct nearest *nearest)
{
    if (!nearest->name)
        return "";
    snprintf(nearest->hint, sizeof(nearest->hint), "; did you mean \"%s\"?", nearest->name);
    return nearest->hint;
}
