/* Loads a list of case files, several at a time. The cases and any error are those of loading them in order.
 */
#ifndef RUNNER_LOAD_FILE_LIST_H
#define RUNNER_LOAD_FILE_LIST_H

#include "runner/base/files.h"
#include "runner/load/case_file.h"

bool load_case_files(struct loader *loader, const struct path_list *files, struct error *error);

#endif
