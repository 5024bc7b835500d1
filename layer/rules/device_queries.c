#include "layer/rules/device_queries.h"

#define FEATURE(name) [D3D11_FEATURE_##name] = {#name, sizeof(D3D11_FEATURE_DATA_##name)}

static const struct {
    const char *name;
    UINT size;
} features[] = {
    FEATURE(THREADING),
    FEATURE(DOUBLES),
    FEATURE(FORMAT_SUPPORT),
    FEATURE(FORMAT_SUPPORT2),
    FEATURE(D3D10_X_HARDWARE_OPTIONS),
    FEATURE(D3D11_OPTIONS),
    FEATURE(ARCHITECTURE_INFO),
    FEATURE(D3D9_OPTIONS),
    FEATURE(SHADER_MIN_PRECISION_SUPPORT),
    FEATURE(D3D9_SHADOW_SUPPORT),
    FEATURE(D3D11_OPTIONS1),
    FEATURE(D3D9_SIMPLE_INSTANCING_SUPPORT),
    FEATURE(MARKER_SUPPORT),
    FEATURE(D3D9_OPTIONS1),
    FEATURE(D3D11_OPTIONS2),
    FEATURE(D3D11_OPTIONS3),
    FEATURE(GPU_VIRTUAL_ADDRESS_SUPPORT),
    FEATURE(D3D11_OPTIONS4),
    FEATURE(SHADER_CACHE),
    FEATURE(D3D11_OPTIONS5),
};

void dc_check_feature_query(D3D11_FEATURE feature, bool has_data_pointer, UINT size,
                            struct dc_findings *findings)
{
    if ((UINT)feature >= COUNT_OF(features))
        dc_findings_add_at(findings, DC_RULE_DEVICE_UNKNOWN_FEATURE, DC_PARAMETER("Feature"),
                           "Feature is %u; the last one that the layer knows is %u, D3D11_FEATURE_%s",
                           (UINT)feature, (UINT)COUNT_OF(features) - 1,
                           features[COUNT_OF(features) - 1].name);
    else if (size != features[feature].size)
        dc_findings_add_at(findings, DC_RULE_DEVICE_FEATURE_DATA, DC_PARAMETER("FeatureSupportDataSize"),
                           "FeatureSupportDataSize is %u; it must be %u, the size of D3D11_FEATURE_DATA_%s",
                           size, features[feature].size, features[feature].name);
    else if (!has_data_pointer)
        dc_findings_add_at(findings, DC_RULE_DEVICE_FEATURE_DATA, DC_PARAMETER("pFeatureSupportData"),
                           "pFeatureSupportData is NULL; it must point to a D3D11_FEATURE_DATA_%s",
                           features[feature].name);
}

enum {
    LAST_COUNTER_OF_D3D10 = 17 /* D3D10_COUNTER_TEXTURE_CACHE_HIT_RATE */
};

void dc_check_counter(const D3D11_COUNTER_DESC *desc, D3D11_COUNTER last, bool is_creation,
                      struct dc_findings *findings)
{
    if (!desc) {
        const char *parameter = is_creation ? "pCounterDesc" : "pDesc";
        dc_findings_add_at(findings, DC_RULE_DEVICE_COUNTER, DC_PARAMETER(parameter),
                           "%s is NULL; it must point to a description", parameter);
        return;
    }
    const UINT counter = (UINT)desc->Counter, first = D3D11_COUNTER_DEVICE_DEPENDENT_0;
    const struct dc_location *location =
        DC_PARAMETER(is_creation ? "pCounterDesc->Counter" : "pDesc->Counter");
    if (counter <= LAST_COUNTER_OF_D3D10)
        dc_findings_add_at(
            findings, DC_RULE_DEVICE_COUNTER,
            DC_PARAMETER(is_creation ? "pCounterDesc->Counter#well-known" : "pDesc->Counter#well-known"),
            "Counter is %u, one of Direct3D 10's well-known counters; Direct3D 11 has only "
            "device-dependent ones",
            counter);
    else if ((UINT)last < first)
        dc_findings_add_at(findings, DC_RULE_DEVICE_COUNTER, location,
                           "Counter is 0x%x, but CheckCounterInfo says that the device has no counters",
                           counter);
    else if (counter < first || counter > (UINT)last)
        dc_findings_add_at(findings, DC_RULE_DEVICE_COUNTER, location,
                           "Counter is 0x%x; this device has the counters from 0x%x to 0x%x", counter, first,
                           (UINT)last);
}

void dc_check_exception_mode(UINT flags, struct dc_findings *findings)
{
    if (flags & ~(UINT)D3D11_RAISE_FLAG_DRIVER_INTERNAL_ERROR)
        dc_findings_add_at(findings, DC_RULE_DEVICE_EXCEPTION_MODE, DC_PARAMETER("RaiseFlags"),
                           "RaiseFlags is 0x%x; it must be 0 or D3D11_RAISE_FLAG_DRIVER_INTERNAL_ERROR",
                           flags);
}
