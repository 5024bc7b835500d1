#include "layer/platform/module.h"

#include "layer/platform/system.h"

#include <stdio.h>
#include <stdlib.h>

struct known_module {
    struct known_module *next;
    struct dc_module module;
};

/* Finding a path is slow, so each is found once. */
static dc_lock lock = DC_UNLOCKED;
static struct known_module *known_modules;

/* A library that is rebuilt and loaded again may get the same address, so the build counts too. */
static const struct dc_module *find_known(const struct dc_module *wanted)
{
    dc_acquire(&lock);
    const struct known_module *known = known_modules;
    while (known &&
           (known->module.base != wanted->base || strcmp(known->module.build.text, wanted->build.text) != 0))
        known = known->next;
    dc_unlock(&lock);
    return known ? &known->module : NULL;
}

const struct dc_module *dc_module_at(uintptr_t address)
{
    struct dc_module module = {0};
    if (!dc_identify_module(address, &module))
        return NULL;
    const struct dc_module *found = find_known(&module);
    if (found)
        return found;

    struct known_module *known = malloc(sizeof(*known));
    if (!known || !(module.path = dc_module_host_path(address))) {
        free(known);
        return NULL;
    }
    module.name = module.path;
    for (const char *each = module.path; *each; each++)
        if (*each == '/' || *each == '\\')
            module.name = each + 1;
    dc_acquire(&lock);
    *known = (struct known_module){known_modules, module};
    known_modules = known;
    dc_unlock(&lock);
    return &known->module;
}

struct dc_build_id dc_elf_build_id(const unsigned char *bytes, size_t count)
{
    struct dc_build_id id = {""};
    for (size_t i = 0; i < count && i < DC_MAX_BUILD_ID_BYTES; i++)
        snprintf(id.text + 2 * i, sizeof(id.text) - 2 * i, "%02x", bytes[i]);
    return id;
}

static uint64_t little_endian(const unsigned char *bytes, size_t count)
{
    uint64_t value = 0;
    while (count-- > 0)
        value = value << 8 | bytes[count];
    return value;
}

bool dc_read_pe_header(const unsigned char *bytes, size_t count, struct dc_pe_header *header)
{
    /* Offsets of the members of IMAGE_DOS_HEADER and IMAGE_NT_HEADERS, which Linux's headers lack. */
    enum {
        E_LFANEW = 60,
        TIME_DATE_STAMP = 8,
        MAGIC = 24,
        IMAGE_BASE_64 = 48,
        IMAGE_BASE_32 = 52,
        SIZE_OF_IMAGE = 80,
        CHECK_SUM = 88,
        END = 92,
        MAGIC_64 = 0x20b
    };
    if (count < E_LFANEW + 4 || memcmp(bytes, "MZ", 2) != 0)
        return false;
    const uint64_t start = little_endian(bytes + E_LFANEW, 4);
    if (start + END > count || memcmp(bytes + start, "PE\0", 4) != 0)
        return false;
    bytes += start;

    *header = (struct dc_pe_header){.image_base = little_endian(bytes + MAGIC, 2) == MAGIC_64
                                                      ? little_endian(bytes + IMAGE_BASE_64, 8)
                                                      : little_endian(bytes + IMAGE_BASE_32, 4)};
    /* A reproducible build may have no time, and Microsoft's linker leaves out the checksum by default. */
    const unsigned time = (unsigned)little_endian(bytes + TIME_DATE_STAMP, 4);
    const unsigned checksum = (unsigned)little_endian(bytes + CHECK_SUM, 4);
    if (time || checksum)
        snprintf(header->build.text, sizeof(header->build.text), "%08x%08x%08x", time,
                 (unsigned)little_endian(bytes + SIZE_OF_IMAGE, 4), checksum);
    return true;
}
