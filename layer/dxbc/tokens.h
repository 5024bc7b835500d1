/* The 32-bit tokens of a program, and the operands that they form. */
#ifndef LAYER_DXBC_TOKENS_H
#define LAYER_DXBC_TOKENS_H

#include "layer/dxbc/container.h"

/* Reading past the end gives zeros and sets `is_broken`, so a caller need only check once. */
struct dc_tokens {
    const uint8_t *next;
    uint32_t left;
    bool is_broken;
};

static inline uint32_t dc_token_bits(uint32_t token, unsigned first, unsigned count)
{
    return token >> first & ((1U << count) - 1);
}

static inline uint32_t dc_take_token(struct dc_tokens *tokens)
{
    if (!tokens->left) {
        tokens->is_broken = true;
        return 0;
    }
    tokens->left--;
    tokens->next += sizeof(uint32_t);
    return dc_dxbc_word(tokens->next - sizeof(uint32_t));
}

/* Skips the extended tokens that follow this opcode or operand token. */
void dc_skip_extensions(struct dc_tokens *tokens, uint32_t token);

enum dc_operand_type {
    DC_OPERAND_INPUT = 1,
    DC_OPERAND_IMMEDIATE32 = 4,
    DC_OPERAND_IMMEDIATE64,
    DC_OPERAND_SAMPLER,
    DC_OPERAND_RESOURCE,
    DC_OPERAND_CONSTANT_BUFFER,
    DC_OPERAND_UAV = 30
};

#define DC_NO_INDEX UINT32_MAX

struct dc_operand {
    uint32_t type;
    uint8_t mask;        /* Of a destination or a declared register with four components. */
    uint32_t indices[3]; /* DC_NO_INDEX for one that is absent, or that depends on a register. */
};

struct dc_operand dc_take_operand(struct dc_tokens *tokens);

#endif
