#include "runner/load/shaders/bytecode.h"

#include "layer/dxbc/checksum.h"
#include "runner/base/names.h"
#include "runner/base/text.h"
#include "runner/load/bytes.h"
#include "runner/load/decode.h"
#include "runner/load/store.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

struct patch {
    const char *chunk;
    uint32_t offset;
    const char *data;
    uint32_t size;
};

struct shader {
    const char *name;
    const struct patch *patches;
    uint32_t patch_count;
    bool keep_checksum;
    uint32_t length;
    bool has_length;
    const cJSON *dxbc, *hlsl;
};

static const struct field patch_fields[] = {
    {NAMED(struct patch, chunk), .kind = FIELD_TEXT},
    {NAMED(struct patch, offset), .required = true},
    {NAMED(struct patch, data), .kind = FIELD_BYTES, .count_at = MEMBER(struct patch, size),
     .required = true},
    {0},
};

const struct field shader_fields[] = {
    {.name = SHADER_NAME_KEY, .at = MEMBER(struct shader, name), .kind = FIELD_TEXT, .required = true},
    {NAMED(struct shader, patches), .kind = FIELD_ARRAY, .count_at = MEMBER(struct shader, patch_count),
     .element = &(const struct field){ELEMENT(struct patch), .kind = FIELD_STRUCT, .fields = patch_fields}},
    {NAMED(struct shader, keep_checksum), .kind = FIELD_BOOL},
    {NAMED(struct shader, length), .count_at = MEMBER(struct shader, has_length)},
    {0},
};

static const struct field embedded_fields[] = {
    {.name = EMBEDDED_DXBC_KEY, .at = MEMBER(struct shader, dxbc), .kind = FIELD_JSON},
    {.name = EMBEDDED_HLSL_KEY, .at = MEMBER(struct shader, hlsl), .kind = FIELD_JSON},
    {0},
};

bool names_shader(const cJSON *member)
{
    const char *key = member->string;
    if (!key || (!same_name(key, "bytecode") && without_prefix(key, "pShaderBytecode") == key))
        return false;
    if (cJSON_IsString(member))
        return !same_name(member->valuestring, "zeros");
    return cJSON_IsObject(member) && cJSON_HasObjectItem(member, SHADER_NAME_KEY);
}

/* Finds the patch's place in the undamaged bytes, so that the order of patches does not matter. */
static bool apply_patch(struct decoder *decoder, const cJSON *json, const struct patch *patch,
                        const struct text *original, char *patched)
{
    uint64_t start = patch->offset;
    if (patch->chunk) {
        struct dc_dxbc_bytes container, chunk = {0};
        struct dc_dxbc_error error;
        if (!dc_dxbc_open(original->chars, original->length, &container, &error))
            return refuse(decoder, json, "the shader has no chunks to patch: %s", error.text);
        if (strlen(patch->chunk) == DC_DXBC_TAG_SIZE)
            chunk = dc_dxbc_find_chunk(container, patch->chunk);
        if (!chunk.data)
            return refuse(decoder, json, "the shader has no chunk called \"%s\"", patch->chunk);
        start += (uint64_t)(chunk.data - container.data) - DC_DXBC_CHUNK_HEADER_SIZE;
    }
    if (start + patch->size > original->length)
        return refuse(decoder, json, "a patch goes past the end of the shader's %zu bytes", original->length);
    memcpy(patched + start, patch->data, patch->size);
    return true;
}

static bool store_shader(struct decoder *decoder, const struct field *field, const cJSON *json,
                         const struct shader *shader, const struct text *original, char *memory)
{
    if (shader->length > original->length)
        return refuse(decoder, json, "\"length\" is %u, and the shader has only %zu bytes", shader->length,
                      original->length);
    char *bytes = allocate_items(decoder, field, original->length, memory);
    memcpy(bytes, original->chars, original->length);
    for (uint32_t i = 0; i < shader->patch_count; i++)
        if (!apply_patch(decoder, json, &shader->patches[i], original, bytes))
            return false;
    if (shader->patch_count && !shader->keep_checksum && original->length >= DC_DXBC_HEADER_SIZE)
        dc_dxbc_compute_checksum((struct dc_dxbc_bytes){(uint8_t *)bytes, (uint32_t)original->length},
                                 (uint8_t *)bytes + DC_DXBC_CHECKSUM_OFFSET);
    if (shader->has_length)
        store_integer(memory, field->count_at, shader->length);
    return true;
}

bool decode_bytecode(struct decoder *decoder, const struct field *field, const cJSON *value, char *memory)
{
    if (!names_shader(value))
        return decode_bytes(decoder, field, value, memory);
    struct shader shader = {0};
    const struct decode_target targets[] = {{shader_fields, &shader}, {embedded_fields, &shader}};
    if (!decode_object(decoder, value, targets, COUNT_OF(targets)))
        return false;

    struct text original = {0};
    bool ok = !cJSON_IsString(shader.dxbc) || add_hex(decoder, value, shader.dxbc->valuestring, &original);
    if (ok && original.length)
        ok = store_shader(decoder, field, value, &shader, &original, memory);
    else
        allocate_items(decoder, field, 0, memory);
    free(original.chars);
    return ok;
}

char *bytecode_as_hex(const void *bytecode, size_t size)
{
    static const char digits[] = "0123456789abcdef";
    const unsigned char *bytes = bytecode;
    char *hex = allocate(2 * size + 1, 1);
    for (size_t i = 0; i < size; i++) {
        hex[2 * i] = digits[bytes[i] >> 4];
        hex[2 * i + 1] = digits[bytes[i] & 15];
    }
    return hex;
}

char *shader_profile(const char *name)
{
    const char *end = strrchr(name, '.');
    const char *start = end;
    while (start && start > name && start[-1] != '.')
        start--;
    if (!start || start == name || end - start < (ptrdiff_t)strlen("vs_4_0"))
        return NULL;
    if (tolower((unsigned char)start[1]) != 's' || start[2] != '_' || !isdigit((unsigned char)start[3]))
        return NULL;
    char *profile = format_string("%.*s", (int)(end - start), start);
    make_lower_case(profile);
    return profile;
}
