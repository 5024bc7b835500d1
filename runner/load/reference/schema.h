/* The JSON Schema of case files, made from the tables that the loader reads them with. */
#ifndef RUNNER_LOAD_REFERENCE_SCHEMA_H
#define RUNNER_LOAD_REFERENCE_SCHEMA_H

#include "runner/load/step_type.h"

/* One definition a line. The caller frees it. */
char *case_schema(const struct vocabulary *vocabulary);

#endif
