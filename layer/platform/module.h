/* The programs and libraries that hold the addresses of a call stack. */
#ifndef LAYER_PLATFORM_MODULE_H
#define LAYER_PLATFORM_MODULE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    DC_MAX_BUILD_ID_BYTES = 32
};

/* Tells one build of a module from another, in hexadecimal. It is "" if the linker recorded nothing to go by.
 */
struct dc_build_id {
    char text[2 * DC_MAX_BUILD_ID_BYTES + 1];
};

struct dc_module {
    uintptr_t base; /* An address less this is the same in every run. */
    struct dc_build_id build;
    char *path;       /* Under Wine it is the Unix path, which outlives the prefix and suits Linux tools. */
    const char *name; /* The last part of the path. */
};

/* NULL if no module holds `address`. The result lasts for good. Hold no lock: this takes the loader's. */
const struct dc_module *dc_module_at(uintptr_t address);

/* The build id of an ELF file, from the content of its note. */
struct dc_build_id dc_elf_build_id(const unsigned char *bytes, size_t count);

struct dc_pe_header {
    uint64_t image_base; /* The address that the linker assumed, if the header comes from the file. */
    struct dc_build_id build;
};

/* Reads the start of a Windows program or DLL, from its file or from memory. False if it is neither. */
bool dc_read_pe_header(const unsigned char *bytes, size_t count, struct dc_pe_header *header);

/* The parts of dc_module_at() that differ between systems. The first fills `base` and `build`. */
bool dc_identify_module(uintptr_t address, struct dc_module *module);
char *dc_module_host_path(uintptr_t address);

#endif
