/* The named tables of expected/spec, which cases refer to as "@name". */
#ifndef RUNNER_LOAD_MATRIX_TABLES_H
#define RUNNER_LOAD_MATRIX_TABLES_H

#include "runner/base/error.h"

#include <cjson/cJSON.h>

enum {
    MAX_FILE_MEBIBYTES = 16
};

/* One object with each table's values under its name. NULL on failure. */
cJSON *tables_load(const char *folder, struct error *error);

#endif
