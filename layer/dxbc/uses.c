/* What a program's instructions do with its slots, and whether a branch can pass them by. */
#include "layer/dxbc/instruction.h"

static const uint16_t uses_by_opcode[] = {
    [DC_OP_SAMPLE] = DC_USE_SAMPLE,
    [DC_OP_SAMPLE_L] = DC_USE_SAMPLE,
    [DC_OP_SAMPLE_D] = DC_USE_SAMPLE,
    [DC_OP_SAMPLE_B] = DC_USE_SAMPLE,
    [DC_OP_SAMPLE_CL_S] = DC_USE_SAMPLE,
    [DC_OP_SAMPLE_L_S] = DC_USE_SAMPLE,
    [DC_OP_SAMPLE_D_CL_S] = DC_USE_SAMPLE,
    [DC_OP_SAMPLE_B_CL_S] = DC_USE_SAMPLE,
    [DC_OP_SAMPLE_C] = DC_USE_SAMPLE_COMPARISON,
    [DC_OP_SAMPLE_C_LZ] = DC_USE_SAMPLE_COMPARISON,
    [DC_OP_SAMPLE_C_CL_S] = DC_USE_SAMPLE_COMPARISON,
    [DC_OP_SAMPLE_C_LZ_S] = DC_USE_SAMPLE_COMPARISON,
    [DC_OP_GATHER4] = DC_USE_GATHER,
    [DC_OP_GATHER4_PO] = DC_USE_GATHER,
    [DC_OP_GATHER4_S] = DC_USE_GATHER,
    [DC_OP_GATHER4_PO_S] = DC_USE_GATHER,
    [DC_OP_GATHER4_C] = DC_USE_GATHER_COMPARISON,
    [DC_OP_GATHER4_PO_C] = DC_USE_GATHER_COMPARISON,
    [DC_OP_GATHER4_C_S] = DC_USE_GATHER_COMPARISON,
    [DC_OP_GATHER4_PO_C_S] = DC_USE_GATHER_COMPARISON,
    [DC_OP_LD] = DC_USE_TYPED_LOAD,
    [DC_OP_LD_S] = DC_USE_TYPED_LOAD,
    [DC_OP_LD_MS] = DC_USE_TYPED_LOAD,
    [DC_OP_LD_MS_S] = DC_USE_TYPED_LOAD,
    [DC_OP_LD_UAV_TYPED] = DC_USE_TYPED_LOAD,
    [DC_OP_LD_UAV_TYPED_S] = DC_USE_TYPED_LOAD,
    [DC_OP_STORE_UAV_TYPED] = DC_USE_TYPED_STORE,
    [DC_OP_ATOMIC_IADD] = DC_USE_ATOMIC_ADD,
    [DC_OP_IMM_ATOMIC_IADD] = DC_USE_ATOMIC_ADD,
    [DC_OP_ATOMIC_AND] = DC_USE_ATOMIC_BITWISE,
    [DC_OP_ATOMIC_OR] = DC_USE_ATOMIC_BITWISE,
    [DC_OP_ATOMIC_XOR] = DC_USE_ATOMIC_BITWISE,
    [DC_OP_IMM_ATOMIC_AND] = DC_USE_ATOMIC_BITWISE,
    [DC_OP_IMM_ATOMIC_OR] = DC_USE_ATOMIC_BITWISE,
    [DC_OP_IMM_ATOMIC_XOR] = DC_USE_ATOMIC_BITWISE,
    [DC_OP_ATOMIC_CMP_STORE] = DC_USE_ATOMIC_COMPARE,
    [DC_OP_IMM_ATOMIC_CMP_EXCH] = DC_USE_ATOMIC_COMPARE,
    [DC_OP_IMM_ATOMIC_EXCH] = DC_USE_ATOMIC_EXCHANGE,
    [DC_OP_ATOMIC_IMAX] = DC_USE_ATOMIC_SIGNED_MIN_MAX,
    [DC_OP_ATOMIC_IMIN] = DC_USE_ATOMIC_SIGNED_MIN_MAX,
    [DC_OP_IMM_ATOMIC_IMAX] = DC_USE_ATOMIC_SIGNED_MIN_MAX,
    [DC_OP_IMM_ATOMIC_IMIN] = DC_USE_ATOMIC_SIGNED_MIN_MAX,
    [DC_OP_ATOMIC_UMAX] = DC_USE_ATOMIC_UNSIGNED_MIN_MAX,
    [DC_OP_ATOMIC_UMIN] = DC_USE_ATOMIC_UNSIGNED_MIN_MAX,
    [DC_OP_IMM_ATOMIC_UMAX] = DC_USE_ATOMIC_UNSIGNED_MIN_MAX,
    [DC_OP_IMM_ATOMIC_UMIN] = DC_USE_ATOMIC_UNSIGNED_MIN_MAX,
    [DC_OP_IMM_ATOMIC_ALLOC] = DC_USE_APPEND,
    [DC_OP_IMM_ATOMIC_CONSUME] = DC_USE_APPEND,
};

static bool has_only_operands(uint32_t opcode)
{
    const bool is_declaration = (opcode >= DC_OP_DCL_RESOURCE && opcode <= DC_OP_DCL_GLOBAL_FLAGS) ||
                                (opcode >= DC_OP_DCL_STREAM && opcode <= DC_OP_DCL_RESOURCE_STRUCTURED) ||
                                opcode == DC_OP_DCL_GS_INSTANCE_COUNT;
    return !is_declaration && opcode != DC_OP_CUSTOM_DATA && opcode != DC_OP_INTERFACE_CALL;
}

static void follow_control_flow(uint32_t opcode, struct dc_control_flow *flow)
{
    switch (opcode) {
    case DC_OP_IF:
    case DC_OP_LOOP:
    case DC_OP_SWITCH:
        flow->depth++;
        break;
    case DC_OP_ENDIF:
    case DC_OP_ENDLOOP:
    case DC_OP_ENDSWITCH:
        flow->depth -= flow->depth > 0;
        break;
    case DC_OP_RET:
    case DC_OP_RETC:
    case DC_OP_LABEL:
        flow->may_have_returned = true;
        break;
    case DC_OP_HS_CONTROL_POINT_PHASE:
    case DC_OP_HS_FORK_PHASE:
    case DC_OP_HS_JOIN_PHASE:
        *flow = (struct dc_control_flow){0};
        break;
    default:
        break;
    }
}

static void note_constant(struct dc_operand operand, bool is_unconditional, struct dc_program *program)
{
    struct dc_declared_constants *buffer = &program->constant_buffers[operand.indices[0]];
    const uint32_t vectors = operand.indices[1] == DC_NO_INDEX ? 0 : operand.indices[1] + 1;
    buffer->is_indexed |= operand.indices[1] == DC_NO_INDEX; /* vkd3d does not declare it. */
    if (vectors > buffer->read_vectors)
        buffer->read_vectors = vectors;
    if (!is_unconditional)
        return;
    program->unconditional_constant_buffer_mask |= (uint16_t)(1U << operand.indices[0]);
    if (vectors > buffer->unconditional_vectors)
        buffer->unconditional_vectors = vectors;
}

/* `use` is 0 for an instruction that needs nothing special of the view. */
static void note_operands(struct dc_tokens *operands, uint16_t use, bool is_unconditional,
                          struct dc_program *program)
{
    struct dc_declared_resource *resource = NULL;
    uint16_t sampler_mask = 0;
    while (operands->left) {
        const struct dc_operand operand = dc_take_operand(operands);
        const uint32_t slot = operand.indices[0];
        if (operands->is_broken)
            return;
        if (operand.type == DC_OPERAND_CONSTANT_BUFFER && slot < DC_CONSTANT_BUFFER_SLOTS)
            note_constant(operand, is_unconditional, program);
        else if (operand.type == DC_OPERAND_SAMPLER && slot < DC_SAMPLER_SLOTS)
            sampler_mask = (uint16_t)(1U << slot);
        else if (operand.type == DC_OPERAND_RESOURCE && slot < DC_RESOURCE_SLOTS)
            resource = &program->resources[slot];
        else if (operand.type == DC_OPERAND_UAV && slot < DC_UAV_SLOTS)
            resource = &program->uavs[slot];
    }
    program->used_sampler_mask |= sampler_mask;
    if (is_unconditional)
        program->unconditional_sampler_mask |= sampler_mask;
    if (!resource)
        return;
    if (!use)
        use = DC_USE_OTHER;
    else if (use == DC_USE_APPEND && resource->has_counter)
        use = DC_USE_COUNTER; /* Both are the same instructions, and only the declaration differs. */
    resource->uses |= use;
    if (is_unconditional)
        resource->unconditional_uses |= use;
    if (use == DC_USE_SAMPLE)
        resource->sampler_mask |= sampler_mask;
}

void dc_note_uses(struct dc_instruction *instruction, struct dc_control_flow *flow,
                  struct dc_program *program)
{
    const uint32_t opcode = instruction->opcode;
    if (!has_only_operands(opcode))
        return;
    const uint16_t use = opcode < COUNT_OF(uses_by_opcode) ? uses_by_opcode[opcode] : 0;
    struct dc_tokens operands = instruction->operands;
    note_operands(&operands, use, !flow->depth && !flow->may_have_returned, program);
    /* An instruction that is not in the table may have a form that this reader does not know. */
    instruction->operands.is_broken |= use && operands.is_broken;
    follow_control_flow(opcode, flow);
}
