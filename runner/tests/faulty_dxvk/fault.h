/*
 * DXVK with one fault planted. The built-in device runs no shader, so this is what shows that the cases with
 * shaders can fail. A fault is a function that changes a copy of one call's arguments before DXVK gets them.
 */
#ifndef RUNNER_TESTS_FAULTY_DXVK_FAULT_H
#define RUNNER_TESTS_FAULTY_DXVK_FAULT_H

#include "layer/platform/direct3d.h"

#include <stdbool.h>
#include <stdint.h>

/* It names a fault, or is EACH_FAULT. */
#define FAULT_VARIABLE "D3DCONFORM_TEST_FAULT"

/* Plants each fault during the case that it names. The run must label its cases, as --in-process does. */
#define EACH_FAULT "each"

/* The tokens of one instruction of a pixel shader. Its length must stay the same. */
struct instruction {
    uint32_t *tokens;
    unsigned length, opcode;
};

/* The data of an UpdateSubresource call for a whole mip of a 2D texture. */
struct upload {
    DXGI_FORMAT format;
    uint8_t *bytes;
    size_t size;
};

/* Exactly one function is set. */
struct fault {
    const char *name;
    const char *caught_by; /* A case that passes without the fault and fails with it. No two share one. */

    void (*sampler)(D3D11_SAMPLER_DESC *desc);
    void (*view)(D3D11_SHADER_RESOURCE_VIEW_DESC *desc);
    void (*texture)(D3D11_TEXTURE2D_DESC *desc);
    void (*rasterizer)(D3D11_RASTERIZER_DESC *desc);
    void (*blend)(D3D11_BLEND_DESC *desc);
    void (*instruction)(const struct instruction *instruction);
    void (*upload)(const struct upload *upload);
    bool (*skips_mips)(ID3D11DeviceContext *context, ID3D11ShaderResourceView *view);
};

#define FAULT(hook, function, case_name)                                                                     \
    {                                                                                                        \
#function, case_name, .hook = (function)                                                             \
    }

/* Each list ends with a fault that has no name, and is in a file called *_faults.c. */
extern const struct fault multisample_faults[], sampling_faults[], load_faults[];

#endif
