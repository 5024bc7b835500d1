#include "layer/dxbc/program.h"

#include "layer/dxbc/instruction.h"

enum {
    COMPARISON_SAMPLER = 1,
    INTERPOLATION_SAMPLE = 6,
    INTERPOLATION_NOPERSPECTIVE_SAMPLE,
    ORDERED_COUNTER_BIT = 23,
    FIRST_CONTROL_BIT = 11 /* An opcode token's bits from here to 23 mean something else for each opcode. */
};

static unsigned control_bits(const struct dc_instruction *instruction, unsigned count)
{
    return dc_token_bits(instruction->token, FIRST_CONTROL_BIT, count);
}

/* Gives slot 0 and marks the instruction as broken, unless the operand is of this type and has such a slot.
 */
static uint32_t slot_of(struct dc_instruction *instruction, struct dc_operand operand,
                        enum dc_operand_type type, uint32_t slot_count)
{
    if (operand.type == type && operand.indices[0] < slot_count)
        return operand.indices[0];
    instruction->operands.is_broken = true;
    return 0;
}

static void declare_constant_buffer(struct dc_instruction *instruction, struct dc_program *program)
{
    const struct dc_operand operand = dc_take_operand(&instruction->operands);
    const uint32_t slot = slot_of(instruction, operand, DC_OPERAND_CONSTANT_BUFFER, DC_CONSTANT_BUFFER_SLOTS);
    program->constant_buffer_mask |= (uint16_t)(1U << slot);
    program->constant_buffers[slot].vectors = operand.indices[1];
    program->constant_buffers[slot].is_indexed = control_bits(instruction, 1);
    instruction->operands.is_broken |= operand.indices[1] == DC_NO_INDEX;
}

static void declare_sampler(struct dc_instruction *instruction, struct dc_program *program)
{
    const struct dc_operand operand = dc_take_operand(&instruction->operands);
    const uint16_t bit =
        (uint16_t)(1U << slot_of(instruction, operand, DC_OPERAND_SAMPLER, DC_SAMPLER_SLOTS));
    program->sampler_mask |= bit;
    if (control_bits(instruction, 4) == COMPARISON_SAMPLER)
        program->comparison_sampler_mask |= bit;
}

/* What follows the operand in the declaration of a resource or UAV. */
static struct dc_declared_resource take_resource_type(struct dc_instruction *instruction)
{
    const uint32_t opcode = instruction->opcode;
    if (opcode == DC_OP_DCL_RESOURCE_RAW || opcode == DC_OP_DCL_UAV_RAW)
        return (struct dc_declared_resource){.dimension = DC_DECLARED_RAW_BUFFER};
    const uint32_t token = dc_take_token(&instruction->operands);
    if (opcode == DC_OP_DCL_RESOURCE_STRUCTURED || opcode == DC_OP_DCL_UAV_STRUCTURED)
        return (struct dc_declared_resource){.dimension = DC_DECLARED_STRUCTURED_BUFFER,
                                             .has_counter =
                                                 dc_token_bits(instruction->token, ORDERED_COUNTER_BIT, 1),
                                             .stride = token};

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

static void declare_resource(struct dc_instruction *instruction, struct dc_program *program)
{
    const struct dc_operand operand = dc_take_operand(&instruction->operands);
    const uint32_t slot = slot_of(instruction, operand, DC_OPERAND_RESOURCE, DC_RESOURCE_SLOTS);
    program->resource_masks[slot / 64] |= UINT64_C(1) << slot % 64;
    program->resources[slot] = take_resource_type(instruction);
}

static void declare_uav(struct dc_instruction *instruction, struct dc_program *program)
{
    const struct dc_operand operand = dc_take_operand(&instruction->operands);
    const uint32_t slot = slot_of(instruction, operand, DC_OPERAND_UAV, DC_UAV_SLOTS);
    program->uav_mask |= UINT64_C(1) << slot;
    program->uavs[slot] = take_resource_type(instruction);
}

static void declare_input(const struct dc_instruction *instruction, struct dc_program *program)
{
    const unsigned interpolation =
        instruction->opcode >= DC_OP_DCL_INPUT_PS ? control_bits(instruction, 4) : 0;
    program->interpolates_per_sample |=
        interpolation == INTERPOLATION_SAMPLE || interpolation == INTERPOLATION_NOPERSPECTIVE_SAMPLE;
    struct dc_tokens operands = instruction->operands;
    const struct dc_operand operand = dc_take_operand(&operands);
    /* With two indices, the first is the number of vertices. */
    const uint32_t index = operand.indices[operand.indices[1] != DC_NO_INDEX];
    if (operand.type == DC_OPERAND_INPUT && index < DC_STAGE_REGISTERS)
        program->input_components[index] |= operand.mask;
}

static void read_declaration(struct dc_instruction *instruction, struct dc_program *program)
{
    switch (instruction->opcode) {
    case DC_OP_DCL_CONSTANT_BUFFER:
        declare_constant_buffer(instruction, program);
        break;
    case DC_OP_DCL_SAMPLER:
        declare_sampler(instruction, program);
        break;
    case DC_OP_DCL_RESOURCE:
    case DC_OP_DCL_RESOURCE_RAW:
    case DC_OP_DCL_RESOURCE_STRUCTURED:
        declare_resource(instruction, program);
        break;
    case DC_OP_DCL_UAV_TYPED:
    case DC_OP_DCL_UAV_RAW:
    case DC_OP_DCL_UAV_STRUCTURED:
        declare_uav(instruction, program);
        break;
    case DC_OP_DCL_GLOBAL_FLAGS:
        program->global_flags |= control_bits(instruction, 13);
        break;
    case DC_OP_DCL_INTERFACE:
        program->has_interfaces = true;
        break;
    case DC_OP_DCL_INPUT_PRIMITIVE:
        program->input_primitive = control_bits(instruction, 6);
        break;
    case DC_OP_DCL_OUTPUT_TOPOLOGY:
        if (!program->output_topology)
            program->output_topology = control_bits(instruction, 6);
        break;
    case DC_OP_DCL_INPUT_CONTROL_POINT_COUNT:
        program->input_control_points = control_bits(instruction, 6);
        break;
    case DC_OP_DCL_OUTPUT_CONTROL_POINT_COUNT:
        program->output_control_points = control_bits(instruction, 6);
        break;
    case DC_OP_DCL_TESSELLATOR_DOMAIN:
        program->tessellator_domain = control_bits(instruction, 2);
        break;
    case DC_OP_DCL_TESSELLATOR_OUTPUT_PRIMITIVE:
        program->tessellator_output = control_bits(instruction, 3);
        break;
    case DC_OP_DCL_THREAD_GROUP:
        for (size_t i = 0; i < COUNT_OF(program->thread_group); i++)
            program->thread_group[i] = dc_take_token(&instruction->operands);
        break;
    case DC_OP_DCL_INPUT:
    case DC_OP_DCL_INPUT_SGV:
    case DC_OP_DCL_INPUT_SIV:
    case DC_OP_DCL_INPUT_PS:
    case DC_OP_DCL_INPUT_PS_SGV:
    case DC_OP_DCL_INPUT_PS_SIV:
        declare_input(instruction, program);
        break;
    default:
        break;
    }
}

/* Returns false if the instruction's length is impossible. */
static bool take_instruction(struct dc_tokens *tokens, struct dc_instruction *instruction)
{
    const uint32_t token = instruction->token = dc_take_token(tokens);
    const uint32_t opcode = instruction->opcode = dc_token_bits(token, 0, FIRST_CONTROL_BIT);
    /* These can be too long for the seven bits of the opcode token, so their second token has the length. */
    const bool is_long = opcode == DC_OP_CUSTOM_DATA ||
                         (opcode >= DC_OP_DCL_FUNCTION_BODY && opcode <= DC_OP_DCL_INTERFACE && token >> 31);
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

    struct dc_control_flow flow = {0};
    for (tokens.left = length - 2; tokens.left;) {
        const uint32_t position = length - tokens.left;
        struct dc_instruction instruction;
        if (!take_instruction(&tokens, &instruction))
            return dc_dxbc_fail(error, "the instruction at token %u of %u has an impossible length", position,
                                length);
        read_declaration(&instruction, program);
        dc_note_uses(&instruction, &flow, program);
        if (instruction.operands.is_broken)
            return dc_dxbc_fail(error, "the instruction at token %u, with opcode %u, has an invalid operand",
                                position, instruction.opcode);
    }
    return true;
}
