/* What execution.c, step_run.c and case_run.c share. Steps use execution.h instead. */
#ifndef RUNNER_EXECUTE_EXECUTION_STATE_H
#define RUNNER_EXECUTE_EXECUTION_STATE_H

#include "runner/execute/debugging/labels.h"
#include "runner/execute/execution.h"
#include "runner/judge/raised_findings.h"

#include <uv.h>

struct execution {
    struct device *device;
    const char *name;
    const struct debug_options *debug;
    struct labels labels;
    const struct case_observer *observer;
    struct case_result *result;
    struct scope scope;
    struct case_model *model;
    bool ended;
    bool made_invalid_call;
    bool is_broken_on_purpose[DC_RULE_COUNT]; /* The errors that the steps so far list under "findings". */
    const cJSON *last_call;
    /* The first call whose outcome no source defines. From there on, nothing fails the driver. */
    struct {
        const cJSON *json;
        unsigned number;
        char *rule;
    } undefined;
    struct transfer *transfers;
    size_t transfer_count;
    /* The step that is running. */
    bool has_read_back;
    bool in_runner_calls; /* The current calls only help the runner, and are not under test. */
    const cJSON *json;
    struct step step;
    unsigned number;
    struct raised_findings raised;
    uv_mutex_t raised_lock; /* Needed only while the step has threads running. */
    /* Time inside the driver. */
    unsigned driver_depth;
    uint64_t driver_entered;
};

static inline HRESULT device_removal_reason(const struct device *device)
{
    return device->d3d11 ? ID3D11Device_GetDeviceRemovedReason(device->d3d11)
                         : ID3D12Device_GetDeviceRemovedReason(device->d3d12);
}

/* Runs execution->step, which is decoded, and judges what the device and the layer did. */
void run_and_judge_step(struct execution *execution);

#endif
