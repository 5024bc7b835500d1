/*
 * The built-in device with one fault planted, which D3DCONFORM_TEST_FAULT names. A fault is a function that
 * gets a copy of one call's arguments before the correct device does. It may change them, or do the work
 * itself.
 */
#ifndef RUNNER_TESTS_FAULTY_FAULT_H
#define RUNNER_TESTS_FAULTY_FAULT_H

#include "runner/device/painter.h"

#define FAULT_VARIABLE "D3DCONFORM_TEST_FAULT"

struct mips_call;
struct resolve_call;
struct draw_call;
struct update_call;
struct byte_call;
struct quality_answer;
struct clear_call;
struct past_call;

/* Exactly one function is set. */
struct fault {
    const char *name;
    const char *caught_by; /* A case that must pass without the fault and fail with it. */

    void (*generate_mips)(struct mips_call *call);
    void (*resolve)(struct resolve_call *call);
    void (*draw)(struct draw_call *call); /* Called for each sample of the target. */
    void (*update)(struct update_call *call);
    void (*map)(D3D11_MAPPED_SUBRESOURCE *mapped); /* Gets the correct device's answer. */
    void (*move_bytes)(struct byte_call *call);
    void (*clear)(struct clear_call *call);
    void (*after_call)(const struct past_call *calls); /* Gets the latest calls, newest first. */
    void (*report_position)(UINT count, UINT index, float position[2]);
    void (*report_quality)(struct quality_answer *answer);
    UINT (*hidden_support)(DXGI_FORMAT format);
    bool (*refuses)(const D3D11_TEXTURE2D_DESC *desc);
};

#define FAULT(hook, function, case_name)                                                                     \
    {                                                                                                        \
#function, case_name, .hook = (function)                                                             \
    }

/* Each list ends with a fault that has no name. */
__attribute__((visibility("default"))) extern const struct fault mip_faults[], multisample_faults[],
    clear_faults[];

__attribute__((visibility("default"))) extern const struct fault copy_faults[], update_faults[], map_faults[];

/* These break nearly every case, so they name none. */
extern const struct fault transfer_faults[];

/* These are for `explore` to find, so they name no case either. */
extern const struct fault order_faults[];

#endif
