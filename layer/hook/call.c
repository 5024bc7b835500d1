#include "layer/hook/call.h"

#include "layer/hook/debug_name.h"
#include "layer/output/info_queue.h"
#include "layer/platform/last_error.h"

static const struct dc_call *call_of(const struct dc_findings *findings)
{
    return (const struct dc_call *)((const char *)findings - offsetof(struct dc_call, findings));
}

/* NULL if out of memory. */
static struct dc_output *output_of(const struct dc_call *call)
{
    return call->device ? call->device->output : dc_output_without_device();
}

bool dc_call_enforces(const struct dc_call *call)
{
    const struct dc_output *output = output_of(call);
    return output && dc_output_enforces(output);
}

static bool wants_finding(const struct dc_findings *findings, enum dc_rule_id rule,
                          const struct dc_location *location)
{
    (void)location;
    const struct dc_output *output = output_of(call_of(findings));
    return output && !dc_output_mutes(output, rule);
}

static void report_findings(const struct dc_findings *findings)
{
    const struct dc_last_error saved = dc_save_last_error();
    const struct dc_call *call = call_of(findings);
    const enum dc_base_interface base = call->device ? call->device->type->child_base : DC_ID3D12OBJECT;

    struct dc_debug_names names[DC_MAX_FINDINGS];
    struct dc_parameter_text parameters[DC_MAX_FINDINGS];
    struct dc_report reports[DC_MAX_FINDINGS];
    for (unsigned i = 0; i < findings->count; i++) {
        const struct dc_finding *finding = &findings->items[i];
        names[i].text[0] = '\0';
        for (size_t k = 0; k < DC_MAX_OBJECTS; k++)
            dc_add_debug_name(&names[i], finding->location.objects[k], base);
        parameters[i] = dc_parameter_text(&finding->location);
        reports[i].rule = finding->rule;
        reports[i].finding = dc_describe_finding(finding, dc_methods[call->method].full_name, names[i].text);
        reports[i].finding.parameter = parameters[i].text;
    }
    dc_output_report(output_of(call), reports, findings->count);

    ID3D11InfoQueue *queue = call->device ? call->device->info_queue : NULL;
    for (unsigned i = 0; queue && i < findings->count; i++)
        dc_info_queue_add_finding(queue, reports[i].rule, call->method, &findings->items[i].location,
                                  &reports[i].finding);
    dc_restore_last_error(saved);
}

const struct dc_findings_sink dc_call_sink = {.wants = wants_finding, .report = report_findings};

HRESULT dc_call_refusal(const struct dc_call *call)
{
    switch (call->findings.effect) {
    case DC_EFFECT_REFUSED_BY_DXGI:
        return DXGI_ERROR_INVALID_CALL;
    /* Even an ignored call fails if its method returns an HRESULT, because the driver never saw it. */
    case DC_EFFECT_NONE:
    case DC_EFFECT_REFUSED:
    case DC_EFFECT_IGNORED:
    case DC_EFFECT_NULL_DESCRIPTOR:
        break;
    }
    return E_INVALIDARG;
}
