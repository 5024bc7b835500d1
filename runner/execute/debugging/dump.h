/* Writes the expected and the actual subresource of a divergence as DDS and PNG files, for --dump. */
#ifndef RUNNER_EXECUTE_DEBUGGING_DUMP_H
#define RUNNER_EXECUTE_DEBUGGING_DUMP_H

#include "runner/base/error.h"
#include "runner/judge/texel.h"

#include <cjson/cJSON.h>

struct dump {
    const char *folder;
    const char *case_name;
    unsigned step;
    const struct image *expected, *actual;
};

/*
 * Gives the names of the files in `*names`, a JSON list that starts as NULL. No file is ever replaced: if one
 * of the names holds other content, the whole set gets the next free number.
 */
bool dump_images(const struct dump *dump, cJSON **names, struct error *error);

#endif
