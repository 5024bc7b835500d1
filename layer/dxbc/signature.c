#include "layer/dxbc/signature.h"

enum {
    WORD_SIZE = 4,
    HEADER_SIZE = 8,
    BASIC_ELEMENT_SIZE = 24,
    /* One element for each component of 32 registers in 4 streams, and room for those without a register. */
    MAX_ELEMENTS = 1024
};

static const struct chunk_form {
    const char *tag;
    enum dc_signature_kind kind;
    bool has_stream, has_min_precision;
} chunk_forms[] = {
    {"ISG1", DC_SIGNATURE_INPUT, true, true},
    {"ISGN", DC_SIGNATURE_INPUT, false, false},
    {"OSG1", DC_SIGNATURE_OUTPUT, true, true},
    {"OSG5", DC_SIGNATURE_OUTPUT, true, false},
    {"OSGN", DC_SIGNATURE_OUTPUT, false, false},
    {"PSG1", DC_SIGNATURE_PATCH_CONSTANT, true, true},
    {"PCSG", DC_SIGNATURE_PATCH_CONSTANT, false, false},
};

static size_t element_size(const struct dc_signature *signature)
{
    return BASIC_ELEMENT_SIZE + (signature->has_stream ? WORD_SIZE : 0U) +
           (signature->has_min_precision ? WORD_SIZE : 0U);
}

/* The part that all forms share, which starts with the offset of the name. The stream comes before it. */
static const uint8_t *basic_element(const struct dc_signature *signature, uint32_t index)
{
    return signature->chunk.data + signature->first_offset + index * element_size(signature) +
           (signature->has_stream ? WORD_SIZE : 0);
}

static bool read_elements(struct dc_signature *signature, const char *tag, struct dc_dxbc_error *error)
{
    const struct dc_dxbc_bytes chunk = signature->chunk;
    if (chunk.size < HEADER_SIZE)
        return dc_dxbc_fail(error, "its %s chunk has only %u bytes", tag, chunk.size);
    const uint32_t count = dc_dxbc_word(chunk.data);
    const uint32_t first = signature->first_offset = dc_dxbc_word(chunk.data + WORD_SIZE);
    if (count > MAX_ELEMENTS || first > chunk.size || count * element_size(signature) > chunk.size - first)
        return dc_dxbc_fail(error, "its %s chunk of %u bytes cannot have %u elements from byte %u on", tag,
                            chunk.size, count, first);

    /* A name ends within the chunk if it starts no later than the chunk's last NUL. */
    uint32_t names_end = chunk.size;
    while (names_end > 0 && chunk.data[names_end - 1] != '\0')
        names_end--;
    for (uint32_t i = 0; i < count; i++)
        if (dc_dxbc_word(basic_element(signature, i)) >= names_end)
            return dc_dxbc_fail(error, "the name of element %u does not end within its %s chunk", i, tag);
    signature->count = count;
    return true;
}

bool dc_read_signature(struct dc_dxbc_bytes container, enum dc_signature_kind kind,
                       struct dc_signature *signature, struct dc_dxbc_error *error)
{
    *signature = (struct dc_signature){0};
    for (const struct chunk_form *form = chunk_forms; form < chunk_forms + COUNT_OF(chunk_forms); form++) {
        if (form->kind != kind)
            continue;
        signature->chunk = dc_dxbc_find_chunk(container, form->tag);
        if (!signature->chunk.data)
            continue;
        signature->has_stream = form->has_stream;
        signature->has_min_precision = form->has_min_precision;
        return read_elements(signature, form->tag, error);
    }
    return true;
}

struct dc_signature_element dc_signature_element(const struct dc_signature *signature, uint32_t index)
{
    const uint8_t *bytes = basic_element(signature, index);
    return (struct dc_signature_element){
        .stream = signature->has_stream ? dc_dxbc_word(bytes - WORD_SIZE) : 0,
        .name = (const char *)signature->chunk.data + dc_dxbc_word(bytes),
        .index = dc_dxbc_word(bytes + 4),
        .system_value = dc_dxbc_word(bytes + 8),
        .component_type = dc_dxbc_word(bytes + 12),
        .register_index = dc_dxbc_word(bytes + 16),
        .mask = bytes[20],
        .read_write_mask = bytes[21],
        .min_precision = signature->has_min_precision ? dc_dxbc_word(bytes + BASIC_ELEMENT_SIZE) : 0,
    };
}

uint32_t dc_find_semantic(const struct dc_signature *signature, uint32_t stream, const char *name,
                          uint32_t index)
{
    for (uint32_t i = 0; i < signature->count; i++) {
        const struct dc_signature_element element = dc_signature_element(signature, i);
        if (element.stream == stream && element.index == index && dc_same_semantic_name(element.name, name))
            return i;
    }
    return signature->count;
}

static int upper_case(char letter)
{
    return letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter;
}

bool dc_same_semantic_name(const char *a, const char *b)
{
    for (; upper_case(*a) == upper_case(*b); a++, b++)
        if (!*a)
            return true;
    return false;
}
