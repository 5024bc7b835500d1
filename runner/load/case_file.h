/* Turns the JSON of one case file into checked cases. */
#ifndef RUNNER_LOAD_CASE_FILE_H
#define RUNNER_LOAD_CASE_FILE_H

#include "runner/load/setup/definitions.h"
#include "runner/load/shaders/embed.h"
#include "runner/load/suite.h"

enum {
    MAX_STEP_MEBIBYTES = 512 /* Of all cases together, as text. */
};

/* What the files of one load share. */
struct loader {
    struct suite *suite;
    const struct vocabulary *vocabulary;
    const cJSON *tables;
    const struct setups *shared_setups; /* May be NULL. */
    const cJSON *file_rules;            /* The "rules" of the file that is being loaded, or NULL. */
    struct shader_files shaders;        /* Those that it has named so far. */
    size_t step_bytes;
};

/* Appends to the suite, unsorted. */
bool load_case_file(struct loader *loader, const char *path, const cJSON *file, struct error *error);

/* The keys of a case, and of a file with a list of cases. Those of a device are in device_request.h. */
extern const struct field case_fields[], case_list_fields[];

#endif
