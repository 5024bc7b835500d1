#include "layer/hook/call.h"

#include "layer/hook/origin.h"
#include "layer/output/info_queue.h"
#include "layer/output/logging.h"
#include "layer/platform/hash.h"
#include "layer/platform/last_error.h"
#include "layer/platform/site_caller.h"

static const struct dc_call *call_of(const struct dc_findings *findings)
{
    return (const struct dc_call *)((const char *)findings - offsetof(struct dc_call, findings));
}

/* NULL if out of memory. */
static struct dc_output *output_of(const struct dc_call *call)
{
    return call->device ? call->device->output : dc_output_without_device();
}

static ID3D11InfoQueue *info_queue_of(const struct dc_call *call)
{
    return call->device ? call->device->info_queue : NULL;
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

/* Hashes what is at hand, without unwinding the stack or calling an object. */
static inline void make_keys(const struct dc_call *call, enum dc_rule_id rule,
                             const struct dc_location *location, struct dc_repeat_keys *keys)
{
    keys->count = 0;
    if (!call->device || !call->caller)
        return;
    const ID3D11InfoQueue *queue = info_queue_of(call);
    uint64_t key = dc_hash_number(queue ? dc_info_queue_settings_hash(queue) : 0, (uintptr_t)call->caller);
    key = dc_hash_number(key, (uint64_t)rule << 32 | call->method);
    /* A suppression can name the site's caller. The depth of the stack usually tells apart those further up.
     */
    key = dc_hash_number(key, dc_site_caller(dc_site_return_slot(call->caller, call, call->method)));
    key = dc_hash_number(key, (uintptr_t)call);
    keys->by_scope[DC_SCOPE_SITE] = key =
        dc_hash_number(key, (uintptr_t)location->parameter ^ (uint64_t)location->index << 48);

    keys->count = DC_SCOPE_SITE + 1;

    uint64_t (*const serial_of)(const void *) = call->device->type->serial_of;
    for (size_t i = 0; i < DC_MAX_OBJECTS; i++) {
        if (!location->objects[i])
            continue;
        const uint64_t serial = serial_of ? serial_of(location->objects[i]) : 0;
        if (serial == 0)
            return;
        key = dc_hash_number(key, serial);
    }
    keys->by_scope[DC_SCOPE_OBJECTS] = key = dc_hash_number(key, 0);
    struct dc_events *events = dc_call_events(call);
    keys->by_scope[DC_SCOPE_EVENTS] = dc_hash_number(key, events ? dc_events_hash(events) : 0);
    keys->count = DC_SCOPE_COUNT;
}

struct dc_tally *dc_call_tally(const struct dc_call *call, enum dc_rule_id rule,
                               const struct dc_location *location)
{
    struct dc_repeat_keys keys;
    make_keys(call, rule, location, &keys);
    struct dc_output *output = output_of(call);
    struct dc_tally *tally = dc_output_recall(output, &keys);
    if (!tally || tally->kind != DC_TALLY_REPORTED)
        return tally;
    /* The callback and the info queue get every repeat, but the queue can copy an earlier message. */
    const bool needs_message =
        dc_output_has_callback(output) || (info_queue_of(call) && !tally->has_queue_message);
    return needs_message ? NULL : tally;
}

static bool counts_finding(const struct dc_findings *findings, enum dc_rule_id rule,
                           const struct dc_location *location)
{
    const struct dc_call *call = call_of(findings);
    struct dc_tally *tally = dc_call_tally(call, rule, location);
    if (!tally)
        return false;
    tally->count++;
    return true;
}

static struct dc_outcome log_finding(const struct dc_call *call, struct dc_output *output,
                                     const struct dc_finding *finding,
                                     const struct d3dconform_finding *described)
{
    struct dc_repeat_keys keys;
    make_keys(call, finding->rule, &finding->location, &keys);
    struct dc_tally *tally = dc_output_recall(output, &keys);
    if (tally) {
        dc_tally_count_formatted(tally);
        return (struct dc_outcome){.kind = tally->kind, .tally_to_remember = tally};
    }

    ID3D11InfoQueue *queue = info_queue_of(call);
    struct dc_report report = {
        .rule = finding->rule,
        .finding = *described,
        .is_denied =
            queue && dc_info_queue_denies_id(queue, finding->rule, call->method, &finding->location)};
    struct dc_report_storage storage;
    dc_gather_origin(call, &finding->location, &report, &storage);
    const struct dc_outcome outcome = dc_output_log(output, &report);
    dc_free_origin(&report);
    /* Only its message tells one bad creation from another, and creation is slow in any case. */
    if (call->context || outcome.kind != DC_TALLY_REPORTED)
        dc_output_remember(output, &keys, &outcome);
    return outcome;
}

/* A finding that has a message, in the form that users get. */
struct delivery {
    const struct dc_finding *finding;
    struct d3dconform_finding described;
    struct dc_debug_names names;
    struct dc_parameter_text parameter;
    enum dc_tally_kind kind;
    struct dc_tally *frequent; /* NULL, unless its repeats may be only counted. */
};

static void prepare_delivery(const struct dc_call *call, const struct dc_finding *finding,
                             struct delivery *delivery)
{
    delivery->finding = finding;
    delivery->names.text[0] = '\0';
    for (size_t i = 0; i < DC_MAX_OBJECTS; i++)
        dc_add_debug_name(&delivery->names, finding->location.objects[i], dc_call_object_base(call));
    delivery->parameter = dc_parameter_text(&finding->location);
    delivery->described =
        dc_describe_finding(finding, dc_methods[call->method].full_name, delivery->names.text);
    delivery->described.parameter = delivery->parameter.text;
    delivery->kind = DC_TALLY_REPORTED;
    delivery->frequent = NULL;
}

static void deliver_findings(const struct dc_call *call)
{
    const struct dc_last_error saved = dc_save_last_error();
    struct dc_output *output = output_of(call);
    struct delivery deliveries[DC_MAX_FINDINGS], *end = deliveries;
    for (unsigned i = 0; i < call->findings.count; i++)
        if (call->findings.items[i].message[0])
            prepare_delivery(call, &call->findings.items[i], end++);

    bool wrote_error = false;
    for (struct delivery *each = deliveries; each < end && dc_output_has_logs(output); each++) {
        const struct dc_outcome outcome = log_finding(call, output, each->finding, &each->described);
        each->kind = outcome.kind;
        if (call->context && !dc_output_has_callback(output))
            each->frequent = outcome.tally_to_remember;
        wrote_error |= outcome.was_written && each->described.severity == D3DCONFORM_SEVERITY_ERROR;
    }
    /* The callbacks come after all the findings are written, since a callback may end the process. */
    for (const struct delivery *each = deliveries; each < end; each++)
        if (each->kind == DC_TALLY_REPORTED)
            dc_output_call_back(output, &each->described);
    if (wrote_error && dc_output_breaks(output))
        dc_break();

    ID3D11InfoQueue *queue = info_queue_of(call);
    for (const struct delivery *each = deliveries; queue && each < end; each++) {
        if (each->kind == DC_TALLY_REPORTED)
            dc_info_queue_add_finding(queue, each->finding->rule, call->method, &each->finding->location,
                                      &each->described, each->frequent);
    }
    dc_restore_last_error(saved);
}

static void report_findings(const struct dc_findings *findings)
{
    /* The compiler cannot inline this call, so repeats that were only counted do not pay for its large frame.
     */
    static void (*volatile const deliver)(const struct dc_call *) = deliver_findings;
    for (unsigned i = 0; i < findings->count; i++)
        if (findings->items[i].message[0]) {
            deliver(call_of(findings));
            return;
        }
}

const struct dc_findings_sink dc_call_sink = {
    .wants = wants_finding, .counts = counts_finding, .report = report_findings};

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
