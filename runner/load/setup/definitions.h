/* Set-ups: named lists of steps with parameters, which a case uses as one step. */
#ifndef RUNNER_LOAD_SETUP_DEFINITIONS_H
#define RUNNER_LOAD_SETUP_DEFINITIONS_H

#include "runner/load/decoder.h"

/* A file whose name ends like this holds set-ups that every case of the run can use. */
#define SHARED_SETUPS_ENDING ".setups.json"

enum {
    MAX_SETUPS = 1024 /* In one struct setups. */
};

struct setup {
    const char *name;
    const char *file;
    int line;
    const struct setups *visible; /* Where the names of the set-ups that its steps use are looked up. */
    const char *about;
    const cJSON *required, *optional; /* Lists of parameter names. These and `defaults` may be NULL. */
    const cJSON *defaults;
    const cJSON *steps;
};

/* The set-ups of one case, of one file, of the run's shared files, or of the installed suite. */
struct setups {
    const struct setups *outer; /* Consulted for a name that is not defined here. May be NULL. */
    struct setup *items;
    size_t count;
    cJSON *files; /* Keeps the shared files that the items point into. */
};

/* Adds the members of a "setups" object, which may be NULL. `path` and `json` must outlast the set-ups. */
bool setups_add(struct setups *setups, struct decoder *decoder, const char *path, const cJSON *json);

/* Adds the set-ups of a shared file. */
bool setups_add_file(struct setups *setups, const char *path, struct error *error);

void setups_free(struct setups *setups);

/* NULL, after a refusal, if `name` is not a string or no set-up has it. */
const struct setup *setups_find(const struct setups *setups, struct decoder *decoder, const cJSON *name);

/* The keys of one definition, and of a shared file. */
extern const struct field setup_fields[], setup_file_fields[];

#endif
