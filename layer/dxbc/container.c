#include "layer/dxbc/container.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    VERSION_OFFSET = 20,
    SIZE_OFFSET = 24,
    CHUNK_COUNT_OFFSET = 28
};

bool dc_dxbc_fail(struct dc_dxbc_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof(error->text), format, arguments);
    va_end(arguments);
    return false;
}

bool dc_dxbc_has_other_magic(const void *bytecode, size_t length)
{
    return bytecode && length >= DC_DXBC_TAG_SIZE && memcmp(bytecode, "DXBC", DC_DXBC_TAG_SIZE) != 0;
}

/* Names what programs pass by mistake. */
static bool refuse_magic(const uint8_t *bytes, struct dc_dxbc_error *error)
{
    const uint32_t first = dc_dxbc_word(bytes);
    if (first >> 16 == 0xfffe || first >> 16 == 0xffff)
        return dc_dxbc_fail(error, "it starts like Direct3D 9 bytecode (%cs_%u_%u), and not with \"DXBC\"",
                            first >> 16 == 0xfffe ? 'v' : 'p', bytes[1], bytes[0]);
    return dc_dxbc_fail(error, "it starts with the bytes %02x %02x %02x %02x, and not with \"DXBC\"",
                        bytes[0], bytes[1], bytes[2], bytes[3]);
}

static uint32_t chunk_count(struct dc_dxbc_bytes container)
{
    return dc_dxbc_word(container.data + CHUNK_COUNT_OFFSET);
}

static uint32_t chunk_offset(struct dc_dxbc_bytes container, uint32_t index)
{
    return dc_dxbc_word(container.data + DC_DXBC_HEADER_SIZE + sizeof(uint32_t) * index);
}

static bool check_chunks(struct dc_dxbc_bytes container, struct dc_dxbc_error *error)
{
    const uint32_t count = chunk_count(container);
    if (count > (container.size - DC_DXBC_HEADER_SIZE) / sizeof(uint32_t))
        return dc_dxbc_fail(error, "its table of %u chunks does not fit in its %u bytes", count,
                            container.size);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t offset = chunk_offset(container, i);
        if (offset > container.size - DC_DXBC_CHUNK_HEADER_SIZE)
            return dc_dxbc_fail(error, "chunk %u starts at byte %u, and the container has %u bytes", i,
                                offset, container.size);
        const uint32_t size = dc_dxbc_word(container.data + offset + DC_DXBC_TAG_SIZE);
        const uint32_t room = container.size - DC_DXBC_CHUNK_HEADER_SIZE - offset;
        if (size > room)
            return dc_dxbc_fail(error, "chunk %u claims %u bytes, and the container has only %u more", i,
                                size, room);
    }
    return true;
}

bool dc_dxbc_open(const void *bytecode, size_t length, struct dc_dxbc_bytes *container,
                  struct dc_dxbc_error *error)
{
    const uint8_t *bytes = bytecode;
    if (!bytes)
        return dc_dxbc_fail(error, "it is NULL");
    if (dc_dxbc_has_other_magic(bytes, length))
        return refuse_magic(bytes, error);
    if (length < DC_DXBC_HEADER_SIZE)
        return dc_dxbc_fail(error, "BytecodeLength is %u, and the header alone takes %d bytes",
                            (unsigned)length, DC_DXBC_HEADER_SIZE);

    const uint32_t version = dc_dxbc_word(bytes + VERSION_OFFSET);
    const uint32_t size = dc_dxbc_word(bytes + SIZE_OFFSET);
    if (version != 1)
        return dc_dxbc_fail(error, "its container has version 0x%x, and only version 1 exists", version);
    if (size > length)
        return dc_dxbc_fail(error, "its header gives a size of %u bytes, and BytecodeLength is only %u", size,
                            (unsigned)length);
    if (size < DC_DXBC_HEADER_SIZE)
        return dc_dxbc_fail(error, "its header gives a size of %u bytes, which is less than the header",
                            size);
    *container = (struct dc_dxbc_bytes){bytes, size};
    return check_chunks(*container, error);
}

struct dc_dxbc_bytes dc_dxbc_find_chunk(struct dc_dxbc_bytes container, const char *tag)
{
    for (uint32_t i = 0; i < chunk_count(container); i++) {
        const uint8_t *chunk = container.data + chunk_offset(container, i);
        if (memcmp(chunk, tag, DC_DXBC_TAG_SIZE) == 0)
            return (struct dc_dxbc_bytes){chunk + DC_DXBC_CHUNK_HEADER_SIZE,
                                          dc_dxbc_word(chunk + DC_DXBC_TAG_SIZE)};
    }
    return (struct dc_dxbc_bytes){0};
}
