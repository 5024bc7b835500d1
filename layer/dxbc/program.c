#include "layer/dxbc/program.h"

#include "layer/dxbc/tokens.h"

enum {
    COMPARISON_SAMPLER = 1,
    FIRST_CONTROL_BIT = 11 /* An opcode token's bits from here to 23 mean something else for each opcode. */
};

enum opcode {
    CUSTOM_DATA = 0x35,
    SAMPLE = 0x45,
    SAMPLE_C,
    SAMPLE_C_LZ,
    SAMPLE_L,
    SAMPLE_D,
    SAMPLE_B,
    DCL_RESOURCE = 0x58,
    DCL_CONSTANT_BUFFER,
    DCL_SAMPLER,
    DCL_OUTPUT_TOPOLOGY = 0x5c,
    DCL_INPUT_PRIMITIVE,
    DCL_GLOBAL_FLAGS = 0x6a,
    GATHER4 = 0x6d,
    GATHER4_C = 0x7e,
    GATHER4_PO,
    GATHER4_PO_C,
    DCL_FUNCTION_BODY = 0x90,
    DCL_FUNCTION_TABLE,
    DCL_INTERFACE,
    DCL_INPUT_CONTROL_POINT_COUNT,
    DCL_OUTPUT_CONTROL_POINT_COUNT,
    DCL_TESSELLATOR_DOMAIN,
    DCL_TESSELLATOR_OUTPUT_PRIMITIVE = 0x97,
    DCL_THREAD_GROUP = 0x9b,
    DCL_UAV_TYPED,
    DCL_UAV_RAW,
    DCL_UAV_STRUCTURED,
    DCL_RESOURCE_RAW = 0xa1,
    DCL_RESOURCE_STRUCTURED,
    LD_UAV_TYPED,
    FIRST_ATOMIC = 0xa9,
    IMM_ATOMIC_ALLOC = 0xb2,
    IMM_ATOMIC_CONSUME,
    LAST_ATOMIC = 0xbd,
    /* The forms for tiled resources, which clamp the level of detail or give a status. */
    GATHER4_S = 0xdb,
    GATHER4_C_S,
    GATHER4_PO_S,
    GATHER4_PO_C_S,
    LD_UAV_TYPED_S = 0xe1,
    SAMPLE_L_S = 0xe4,
    SAMPLE_C_LZ_S,
    SAMPLE_CL_S,
    SAMPLE_B_CL_S,
    SAMPLE_D_CL_S,
    SAMPLE_C_CL_S
};

struct instruction {
    uint32_t token, opcode;
    struct dc_tokens operands;
};

static unsigned control_bits(const struct instruction *instruction, unsigned count)
{
    return dc_token_bits(instruction->token, FIRST_CONTROL_BIT, count);
}

/* Gives slot 0 and marks the instruction as broken, unless the operand is of this type and has such a slot.
 */
static uint32_t slot_of(struct instruction *instruction, struct dc_operand operand, enum dc_operand_type type,
                        uint32_t slot_count)
{
    if (operand.type == type && operand.indices[0] < slot_count)
        return operand.indices[0];
    instruction->operands.is_broken = true;
    return 0;
}

static void declare_constant_buffer(struct instruction *instruction, struct dc_program *program)
{
    const struct dc_operand operand = dc_take_operand(&instruction->operands);
    const uint32_t slot = slot_of(instruction, operand, DC_OPERAND_CONSTANT_BUFFER, DC_CONSTANT_BUFFER_SLOTS);
    program->constant_buffer_mask |= (uint16_t)(1U << slot);
    program->constant_buffer_vectors[slot] = operand.indices[1];
    instruction->operands.is_broken |= operand.indices[1] == DC_NO_INDEX;
}

static void declare_sampler(struct instruction *instruction, struct dc_program *program)
{
    const struct dc_operand operand = dc_take_operand(&instruction->operands);
    const uint16_t bit =
        (uint16_t)(1U << slot_of(instruction, operand, DC_OPERAND_SAMPLER, DC_SAMPLER_SLOTS));
    program->sampler_mask |= bit;
    if (control_bits(instruction, 4) == COMPARISON_SAMPLER)
        program->comparison_sampler_mask |= bit;
}

/* What follows the operand in the declaration of a resource or UAV. */
static struct dc_declared_resource take_resource_type(struct instruction *instruction)
{
    const uint32_t opcode = instruction->opcode;
    if (opcode == DCL_RESOURCE_RAW || opcode == DCL_UAV_RAW)
        return (struct dc_declared_resource){.dimension = DC_DECLARED_RAW_BUFFER};
    const uint32_t token = dc_take_token(&instruction->operands);
    if (opcode == DCL_RESOURCE_STRUCTURED || opcode == DCL_UAV_STRUCTURED)
        return (struct dc_declared_resource){.dimension = DC_DECLARED_STRUCTURED_BUFFER, .stride = token};

    const unsigned dimension = control_bits(instruction, 5);
    const bool is_multisampled =
        dimension == DC_DECLARED_TEXTURE2DMS || dimension == DC_DECLARED_TEXTURE2DMSARRAY;
    instruction->operands.is_broken |=
        dimension == DC_DECLARED_NOTHING || dimension > DC_DECLARED_TEXTURECUBEARRAY;
    return (struct dc_declared_resource){
        .dimension = (uint8_t)dimension,
        .return_type = (uint8_t)dc_token_bits(token, 0, 4),
        .sample_count = is_multisampled ? (uint8_t)dc_token_bits(instruction->token, 16, 7) : 0,
    };
}

static void declare_resource(struct instruction *instruction, struct dc_program *program)
{
    const struct dc_operand operand = dc_take_operand(&instruction->operands);
    const uint32_t slot = slot_of(instruction, operand, DC_OPERAND_RESOURCE, DC_RESOURCE_SLOTS);
    program->resource_masks[slot / 64] |= UINT64_C(1) << slot % 64;
    program->resources[slot] = take_resource_type(instruction);
}

static void declare_uav(struct instruction *instruction, struct dc_program *program)
{
    const struct dc_operand operand = dc_take_operand(&instruction->operands);
    const uint32_t slot = slot_of(instruction, operand, DC_OPERAND_UAV, DC_UAV_SLOTS);
    program->uav_mask |= UINT64_C(1) << slot;
    program->uavs[slot] = take_resource_type(instruction);
}

/* One of enum dc_resource_use, or 0. */
static uint8_t use_by(uint32_t opcode)
{
    static const uint8_t uses[] = {
        [SAMPLE] = DC_USE_SAMPLE,
        [SAMPLE_L] = DC_USE_SAMPLE,
        [SAMPLE_D] = DC_USE_SAMPLE,
        [SAMPLE_B] = DC_USE_SAMPLE,
        [SAMPLE_CL_S] = DC_USE_SAMPLE,
        [SAMPLE_L_S] = DC_USE_SAMPLE,
        [SAMPLE_D_CL_S] = DC_USE_SAMPLE,
        [SAMPLE_B_CL_S] = DC_USE_SAMPLE,
        [SAMPLE_C] = DC_USE_SAMPLE_COMPARISON,
        [SAMPLE_C_LZ] = DC_USE_SAMPLE_COMPARISON,
        [SAMPLE_C_CL_S] = DC_USE_SAMPLE_COMPARISON,
        [SAMPLE_C_LZ_S] = DC_USE_SAMPLE_COMPARISON,
        [GATHER4] = DC_USE_GATHER,
        [GATHER4_PO] = DC_USE_GATHER,
        [GATHER4_S] = DC_USE_GATHER,
        [GATHER4_PO_S] = DC_USE_GATHER,
        [GATHER4_C] = DC_USE_GATHER_COMPARISON,
        [GATHER4_PO_C] = DC_USE_GATHER_COMPARISON,
        [GATHER4_C_S] = DC_USE_GATHER_COMPARISON,
        [GATHER4_PO_C_S] = DC_USE_GATHER_COMPARISON,
        [LD_UAV_TYPED] = DC_USE_TYPED_LOAD,
        [LD_UAV_TYPED_S] = DC_USE_TYPED_LOAD,
        [IMM_ATOMIC_ALLOC] = DC_USE_COUNTER,
        [IMM_ATOMIC_CONSUME] = DC_USE_COUNTER,
    };
    if (opcode < COUNT_OF(uses) && uses[opcode])
        return uses[opcode];
    return opcode >= FIRST_ATOMIC && opcode <= LAST_ATOMIC ? DC_USE_ATOMIC : 0;
}

static void note_use(struct instruction *instruction, struct dc_program *program)
{
    const uint8_t use = use_by(instruction->opcode);
    while (use && instruction->operands.left) {
        const struct dc_operand operand = dc_take_operand(&instruction->operands);
        const uint32_t slot = operand.indices[0];
        if (operand.type == DC_OPERAND_RESOURCE && slot < DC_RESOURCE_SLOTS)
            program->resources[slot].uses |= use;
        else if (operand.type == DC_OPERAND_UAV && slot < DC_UAV_SLOTS)
            program->uavs[slot].uses |= use;
    }
}

static void read_instruction(struct instruction *instruction, struct dc_program *program)
{
    switch (instruction->opcode) {
    case DCL_CONSTANT_BUFFER:
        declare_constant_buffer(instruction, program);
        break;
    case DCL_SAMPLER:
        declare_sampler(instruction, program);
        break;
    case DCL_RESOURCE:
    case DCL_RESOURCE_RAW:
    case DCL_RESOURCE_STRUCTURED:
        declare_resource(instruction, program);
        break;
    case DCL_UAV_TYPED:
    case DCL_UAV_RAW:
    case DCL_UAV_STRUCTURED:
        declare_uav(instruction, program);
        break;
    case DCL_GLOBAL_FLAGS:
        program->global_flags |= control_bits(instruction, 13);
        break;
    case DCL_INTERFACE:
        program->has_interfaces = true;
        break;
    case DCL_INPUT_PRIMITIVE:
        program->input_primitive = control_bits(instruction, 6);
        break;
    case DCL_OUTPUT_TOPOLOGY:
        if (!program->output_topology)
            program->output_topology = control_bits(instruction, 6);
        break;
    case DCL_INPUT_CONTROL_POINT_COUNT:
        program->input_control_points = control_bits(instruction, 6);
        break;
    case DCL_OUTPUT_CONTROL_POINT_COUNT:
        program->output_control_points = control_bits(instruction, 6);
        break;
    case DCL_TESSELLATOR_DOMAIN:
        program->tessellator_domain = control_bits(instruction, 2);
        break;
    case DCL_TESSELLATOR_OUTPUT_PRIMITIVE:
        program->tessellator_output = control_bits(instruction, 3);
        break;
    case DCL_THREAD_GROUP:
        for (size_t i = 0; i < COUNT_OF(program->thread_group); i++)
            program->thread_group[i] = dc_take_token(&instruction->operands);
        break;
    default:
        note_use(instruction, program);
    }
}

/* Returns false if the instruction's length is impossible. */
static bool take_instruction(struct dc_tokens *tokens, struct instruction *instruction)
{
    const uint32_t token = instruction->token = dc_take_token(tokens);
    const uint32_t opcode = instruction->opcode = dc_token_bits(token, 0, FIRST_CONTROL_BIT);
    /* These can be too long for the seven bits of the opcode token, so their second token has the length. */
    const bool is_long =
        opcode == CUSTOM_DATA || (opcode >= DCL_FUNCTION_BODY && opcode <= DCL_INTERFACE && token >> 31);
    const uint32_t length = is_long ? dc_take_token(tokens) : dc_token_bits(token, 24, 7);
    const uint32_t taken = is_long ? 2 : 1;
    if (length < taken || length - taken > tokens->left)
        return false;

    instruction->operands = (struct dc_tokens){.next = tokens->next, .left = length - taken};
    tokens->next += sizeof(uint32_t) * instruction->operands.left;
    tokens->left -= instruction->operands.left;
    if (!is_long)
        dc_skip_extensions(&instruction->operands, token);
    return true;
}

bool dc_read_program(struct dc_dxbc_bytes chunk, struct dc_program *program, struct dc_dxbc_error *error)
{
    static const enum dc_stage stages[] = {DC_STAGE_PIXEL, DC_STAGE_VERTEX, DC_STAGE_GEOMETRY,
                                           DC_STAGE_HULL,  DC_STAGE_DOMAIN, DC_STAGE_COMPUTE};
    const uint32_t room = chunk.size / sizeof(uint32_t);
    struct dc_tokens tokens = {.next = chunk.data, .left = room};
    const uint32_t version = dc_take_token(&tokens);
    const uint32_t length = dc_take_token(&tokens);
    if (length < 2 || length > room)
        return dc_dxbc_fail(error, "its program claims %u tokens, in a chunk with room for %u", length, room);
    *program = (struct dc_program){
        .stage = version >> 16 < COUNT_OF(stages) ? stages[version >> 16] : DC_STAGE_COUNT,
        .model = dc_token_bits(version, 0, 8),
    };
    if (program->model > DC_MODEL_5_0)
        return true;

    for (tokens.left = length - 2; tokens.left;) {
        const uint32_t position = length - tokens.left;
        struct instruction instruction;
        if (!take_instruction(&tokens, &instruction))
            return dc_dxbc_fail(error, "the instruction at token %u of %u has an impossible length", position,
                                length);
        read_instruction(&instruction, program);
        if (instruction.operands.is_broken)
            return dc_dxbc_fail(error, "the instruction at token %u, with opcode %u, has an invalid operand",
                                position, instruction.opcode);
    }
    return true;
}
