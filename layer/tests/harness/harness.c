#include "layer/tests/harness/harness.h"

#include "layer/platform/direct3d.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* Keeps the texts that tests were given reachable, so that LeakSanitizer speaks only of the product. */
static struct kept_text {
    struct kept_text *next;
    char *text;
} *volatile kept_texts;

static const char *read_stream(FILE *stream)
{
    struct kept_text *kept = calloc(1, sizeof(*kept));
    kept->next = kept_texts;
    kept_texts = kept;

    size_t size = 0;
    FILE *memory = open_memstream(&kept->text, &size);
    char block[4096];
    for (size_t count; (count = fread(block, 1, sizeof(block), stream)) > 0;)
        fwrite(block, 1, count, memory);
    fclose(memory);
    return kept->text;
}

uint32_t random_below(uint64_t *seed, uint32_t limit)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*seed >> 32) * limit >> 32);
}

const char *read_test_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "cannot read %s", path);
    const char *text = read_stream(file);
    fclose(file);
    return text;
}

void write_test_file(const char *path, const char *format, ...)
{
    FILE *file = fopen(path, "wb");
    ck_assert_msg(file, "cannot write %s", path);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(file, format, arguments);
    va_end(arguments);
    ck_assert_int_eq(fclose(file), 0);
}

void set_name(void *object, const char *name)
{
    ID3D11DeviceChild_SetPrivateData((ID3D11DeviceChild *)object, &WKPDID_D3DDebugObjectName,
                                     (UINT)strlen(name), name);
}

const char *end_of(const char *text)
{
    const size_t max_length = 6000;
    const size_t length = strlen(text);
    return length > max_length ? text + length - max_length : text;
}
