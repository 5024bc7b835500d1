/* Reads a module's debug information: with addr2line on Linux, and with DbgHelp on Windows. */
#ifndef RUNNER_REPORT_LAYER_LOG_SYMBOLS_H
#define RUNNER_REPORT_LAYER_LOG_SYMBOLS_H

#include "layer/platform/module.h"
#include "runner/base/error.h"

struct module_file {
    const char *path;
    uint64_t image_base; /* 0 for ELF. */
};

struct source_place {
    char *function, *file; /* Both are NULL if the line is not known. */
    unsigned line;
};

struct code_address {
    uint64_t offset;             /* In its module. */
    struct source_place *places; /* The innermost inlined function comes first. None if no line is known. */
    size_t place_count;
};

/* Adds to the places of each address. A module without debug information is no failure. */
bool read_source_places(const struct module_file *file, struct code_address *addresses, size_t count,
                        struct error *error);

/* False if the file is not ELF, or this system has no reader for it. */
bool read_elf_build_id(const char *path, struct dc_build_id *build);

#endif
