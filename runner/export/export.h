/* Writes a case as a standalone C program. See docs/export.md. */
#ifndef RUNNER_EXPORT_EXPORT_H
#define RUNNER_EXPORT_EXPORT_H

#include "runner/load/suite.h"

/* The caller frees the text. NULL, with the reason in `error`, if the case cannot be exported. */
char *export_case(const struct suite *suite, const struct test_case *test, struct error *error);

#endif
