#include "runner/base/names.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    COMPARED_LENGTH = 128,
    CHARACTERS_PER_TYPO = 3,
    MIN_ABBREVIATION = 3
};

void make_lower_case(char *name)
{
    for (; *name; name++)
        *name = (char)tolower((unsigned char)*name);
}

static size_t min_size(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* How many characters must be added, dropped, changed or swapped with a neighbour. Keeps three rows. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t rows[3][COMPARED_LENGTH + 1];
    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            row[j] =
                min_size(above[j - 1] + !same_letter(a[i - 1], b[j - 1]), min_size(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                row[j] = min_size(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

/* Adds the name to the choices, once. If they do not all fit, none is shown, since a part would mislead. */
static void note_choice(struct nearest *nearest, const char *valid)
{
    if (nearest->has_many_choices)
        return;
    char quoted[sizeof(nearest->choices) + 1];
    snprintf(quoted, sizeof(quoted), "\"%s\"", valid);
    if (strstr(nearest->choices, quoted))
        return;
    const size_t used = strlen(nearest->choices);
    const size_t room = sizeof(nearest->choices) - used;
    nearest->has_many_choices =
        (size_t)snprintf(nearest->choices + used, room, "%s%s", used ? ", " : "", quoted) >= room;
}

void nearest_consider(struct nearest *nearest, const char *valid)
{
    note_choice(nearest, valid);
    const size_t wrong_length = strnlen(nearest->wrong, COMPARED_LENGTH);
    const size_t valid_length = strnlen(valid, COMPARED_LENGTH);
    const size_t distance = edit_distance(nearest->wrong, wrong_length, valid, valid_length);
    const size_t longer = wrong_length > valid_length ? wrong_length : valid_length;
    const bool is_misspelt = distance * CHARACTERS_PER_TYPO <= longer;
    const bool is_cut_short =
        wrong_length >= MIN_ABBREVIATION && strncasecmp(nearest->wrong, valid, wrong_length) == 0;
    if ((is_misspelt || is_cut_short) && (!nearest->name || distance < nearest->distance)) {
        nearest->name = valid;
        nearest->distance = distance;
    }
}

const char *nearest_hint(struct nearest *nearest)
{
    if (nearest->name)
        snprintf(nearest->hint, sizeof(nearest->hint), "; did you mean \"%s\"?", nearest->name);
    else if (nearest->choices[0] && !nearest->has_many_choices)
        snprintf(nearest->hint, sizeof(nearest->hint), "; the choices are %s", nearest->choices);
    else
        return "";
    return nearest->hint;
}
