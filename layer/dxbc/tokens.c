#include "layer/dxbc/tokens.h"

enum {
    /* An index can be an operand with indices of its own. Compilers nest them once. */
    MAX_OPERAND_DEPTH = 4,
    FOUR_COMPONENTS = 2
};

enum index_form {
    INDEX_IMMEDIATE32,
    INDEX_IMMEDIATE64,
    INDEX_RELATIVE,
    INDEX_IMMEDIATE32_PLUS_RELATIVE,
    INDEX_IMMEDIATE64_PLUS_RELATIVE
};

void dc_skip_extensions(struct dc_tokens *tokens, uint32_t token)
{
    while (token >> 31)
        token = dc_take_token(tokens);
}

static void skip_tokens(struct dc_tokens *tokens, unsigned count)
{
    while (count--)
        dc_take_token(tokens);
}

static struct dc_operand take_operand(struct dc_tokens *tokens, unsigned depth);

static uint32_t take_index(struct dc_tokens *tokens, uint32_t form, unsigned depth)
{
    static const unsigned immediate_tokens[] = {[INDEX_IMMEDIATE64] = 2,
                                                [INDEX_IMMEDIATE32_PLUS_RELATIVE] = 1,
                                                [INDEX_IMMEDIATE64_PLUS_RELATIVE] = 2};
    if (form == INDEX_IMMEDIATE32)
        return dc_take_token(tokens);
    if (form >= COUNT_OF(immediate_tokens) || depth == MAX_OPERAND_DEPTH) {
        tokens->is_broken = true;
        return DC_NO_INDEX;
    }
    skip_tokens(tokens, immediate_tokens[form]);
    if (form != INDEX_IMMEDIATE64)
        take_operand(tokens, depth + 1);
    return DC_NO_INDEX;
}

static struct dc_operand take_operand(struct dc_tokens *tokens, unsigned depth)
{
    const uint32_t token = dc_take_token(tokens);
    dc_skip_extensions(tokens, token);
    struct dc_operand operand = {dc_token_bits(token, 12, 8),
                                 (uint8_t)dc_token_bits(token, 4, 4),
                                 {DC_NO_INDEX, DC_NO_INDEX, DC_NO_INDEX}};
    for (unsigned i = 0; i < dc_token_bits(token, 20, 2); i++)
        operand.indices[i] = take_index(tokens, dc_token_bits(token, 22 + 3 * i, 3), depth);

    /* Four components of 64-bit immediates hold only two doubles. */
    const bool is_vector = dc_token_bits(token, 0, 2) == FOUR_COMPONENTS;
    if (operand.type == DC_OPERAND_IMMEDIATE32)
        skip_tokens(tokens, is_vector ? 4 : 1);
    else if (operand.type == DC_OPERAND_IMMEDIATE64)
        skip_tokens(tokens, is_vector ? 4 : 2);
    return operand;
}

struct dc_operand dc_take_operand(struct dc_tokens *tokens)
{
    return take_operand(tokens, 0);
}
