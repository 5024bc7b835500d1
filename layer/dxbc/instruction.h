/* One instruction of a program. Only this folder uses it. */
#ifndef LAYER_DXBC_INSTRUCTION_H
#define LAYER_DXBC_INSTRUCTION_H

#include "layer/dxbc/program.h"
#include "layer/dxbc/tokens.h"

enum dc_opcode {
    DC_OP_ENDIF = 0x15,
    DC_OP_ENDLOOP,
    DC_OP_ENDSWITCH,
    DC_OP_IF = 0x1f,
    DC_OP_LABEL = 0x2c,
    DC_OP_LD,
    DC_OP_LD_MS,
    DC_OP_LOOP = 0x30,
    DC_OP_CUSTOM_DATA = 0x35,
    DC_OP_RET = 0x3e,
    DC_OP_RETC,
    DC_OP_SAMPLE = 0x45,
    DC_OP_SAMPLE_C,
    DC_OP_SAMPLE_C_LZ,
    DC_OP_SAMPLE_L,
    DC_OP_SAMPLE_D,
    DC_OP_SAMPLE_B,
    DC_OP_SWITCH = 0x4c,
    DC_OP_DCL_RESOURCE = 0x58,
    DC_OP_DCL_CONSTANT_BUFFER,
    DC_OP_DCL_SAMPLER,
    DC_OP_DCL_OUTPUT_TOPOLOGY = 0x5c,
    DC_OP_DCL_INPUT_PRIMITIVE,
    DC_OP_DCL_INPUT = 0x5f,
    DC_OP_DCL_INPUT_SGV,
    DC_OP_DCL_INPUT_SIV,
    DC_OP_DCL_INPUT_PS,
    DC_OP_DCL_INPUT_PS_SGV,
    DC_OP_DCL_INPUT_PS_SIV,
    DC_OP_DCL_GLOBAL_FLAGS = 0x6a,
    DC_OP_GATHER4 = 0x6d,
    DC_OP_HS_CONTROL_POINT_PHASE = 0x72,
    DC_OP_HS_FORK_PHASE,
    DC_OP_HS_JOIN_PHASE,
    DC_OP_INTERFACE_CALL = 0x78,
    DC_OP_GATHER4_C = 0x7e,
    DC_OP_GATHER4_PO,
    DC_OP_GATHER4_PO_C,
    DC_OP_DCL_STREAM = 0x8f,
    DC_OP_DCL_FUNCTION_BODY,
    DC_OP_DCL_FUNCTION_TABLE,
    DC_OP_DCL_INTERFACE,
    DC_OP_DCL_INPUT_CONTROL_POINT_COUNT,
    DC_OP_DCL_OUTPUT_CONTROL_POINT_COUNT,
    DC_OP_DCL_TESSELLATOR_DOMAIN,
    DC_OP_DCL_TESSELLATOR_OUTPUT_PRIMITIVE = 0x97,
    DC_OP_DCL_THREAD_GROUP = 0x9b,
    DC_OP_DCL_UAV_TYPED,
    DC_OP_DCL_UAV_RAW,
    DC_OP_DCL_UAV_STRUCTURED,
    DC_OP_DCL_RESOURCE_RAW = 0xa1,
    DC_OP_DCL_RESOURCE_STRUCTURED,
    DC_OP_LD_UAV_TYPED,
    DC_OP_STORE_UAV_TYPED,
    DC_OP_ATOMIC_AND = 0xa9,
    DC_OP_ATOMIC_OR,
    DC_OP_ATOMIC_XOR,
    DC_OP_ATOMIC_CMP_STORE,
    DC_OP_ATOMIC_IADD,
    DC_OP_ATOMIC_IMAX,
    DC_OP_ATOMIC_IMIN,
    DC_OP_ATOMIC_UMAX,
    DC_OP_ATOMIC_UMIN,
    DC_OP_IMM_ATOMIC_ALLOC,
    DC_OP_IMM_ATOMIC_CONSUME,
    DC_OP_IMM_ATOMIC_IADD,
    DC_OP_IMM_ATOMIC_AND,
    DC_OP_IMM_ATOMIC_OR,
    DC_OP_IMM_ATOMIC_XOR,
    DC_OP_IMM_ATOMIC_EXCH,
    DC_OP_IMM_ATOMIC_CMP_EXCH,
    DC_OP_IMM_ATOMIC_IMAX,
    DC_OP_IMM_ATOMIC_IMIN,
    DC_OP_IMM_ATOMIC_UMAX,
    DC_OP_IMM_ATOMIC_UMIN,
    DC_OP_DCL_GS_INSTANCE_COUNT = 0xce,
    /* The forms for tiled resources, which clamp the level of detail or give a status. */
    DC_OP_GATHER4_S = 0xdb,
    DC_OP_GATHER4_C_S,
    DC_OP_GATHER4_PO_S,
    DC_OP_GATHER4_PO_C_S,
    DC_OP_LD_S,
    DC_OP_LD_MS_S,
    DC_OP_LD_UAV_TYPED_S,
    DC_OP_SAMPLE_L_S = 0xe4,
    DC_OP_SAMPLE_C_LZ_S,
    DC_OP_SAMPLE_CL_S,
    DC_OP_SAMPLE_B_CL_S,
    DC_OP_SAMPLE_D_CL_S,
    DC_OP_SAMPLE_C_CL_S
};

struct dc_instruction {
    uint32_t token, opcode;
    struct dc_tokens operands;
};

/* Where the reader is in a program's control flow. It starts as zeros. */
struct dc_control_flow {
    uint32_t depth;         /* Of open branches and loops. */
    bool may_have_returned; /* Also true in a subroutine, which may never be called. */
};

/* Adds to `program` what the instruction does with its slots. Give it every instruction, in order. */
void dc_note_uses(struct dc_instruction *instruction, struct dc_control_flow *flow,
                  struct dc_program *program);

#endif
