#include "layer/rules/context_creation.h"

#include "layer/rules/arguments.h"

void dc_check_deferred_context(UINT device_flags, UINT context_flags, struct dc_findings *findings)
{
    if (device_flags & D3D11_CREATE_DEVICE_SINGLETHREADED)
        dc_findings_add(findings, DC_RULE_CONTEXT_SINGLE_THREADED,
                        "The device was created with SINGLETHREADED, so it cannot have a deferred context");
    if (context_flags)
        dc_findings_add_at(findings, DC_RULE_CONTEXT_FLAGS, DC_PARAMETER("ContextFlags"),
                           "ContextFlags is 0x%x; it must be 0", context_flags);
}

/* The layer is built without Direct3D 10's headers. */
static const IID d3d10_device = {
    0x9b7e4c0f, 0x342c, 0x4106, {0xa1, 0x9f, 0x4f, 0x27, 0x04, 0xf6, 0x89, 0xf0}};
static const IID d3d10_device1 = {
    0x9b7e4c8f, 0x342c, 0x4106, {0xa1, 0x9f, 0x4f, 0x27, 0x04, 0xf6, 0x89, 0xf0}};

/* The API page is older than ID3D11Device2, so the later revisions get the benefit of the doubt. */
static bool can_emulate(const IID *iid)
{
    static const IID *const devices[] = {&d3d10_device,      &d3d10_device1,     &IID_ID3D11Device,
                                         &IID_ID3D11Device1, &IID_ID3D11Device2, &IID_ID3D11Device3,
                                         &IID_ID3D11Device4, &IID_ID3D11Device5};
    for (size_t i = 0; iid && i < COUNT_OF(devices); i++)
        if (dc_same_guid(iid, devices[i]))
            return true;
    return false;
}

void dc_check_context_state(UINT device_flags, UINT flags, const D3D_FEATURE_LEVEL *feature_levels,
                            UINT count, const IID *emulated, struct dc_findings *findings)
{
    dc_check_flags(&dc_d3d11_1_create_device_context_state_flag_constants, flags,
                   DC_RULE_CONTEXT_STATE_ARGUMENT, DC_PARAMETER("Flags"), findings);
    if ((device_flags & D3D11_CREATE_DEVICE_SINGLETHREADED) &&
        !(flags & D3D11_1_CREATE_DEVICE_CONTEXT_STATE_SINGLETHREADED))
        dc_findings_add_at(findings, DC_RULE_CONTEXT_STATE_ARGUMENT, DC_PARAMETER("Flags"),
                           "Flags lacks SINGLETHREADED, which it must have because the device has it");

    if (count == 0)
        dc_findings_add_at(findings, DC_RULE_CONTEXT_STATE_NO_FEATURE_LEVEL, DC_PARAMETER("FeatureLevels"),
                           "FeatureLevels is 0; it must be at least 1");
    else if (!feature_levels)
        dc_findings_add_at(findings, DC_RULE_CONTEXT_STATE_NO_FEATURE_LEVEL, DC_PARAMETER("pFeatureLevels"),
                           "pFeatureLevels is NULL; it must point to %u feature levels", count);
    for (UINT i = 0; feature_levels && i < count; i++)
        dc_check_enum(&dc_d3d_feature_level_constants, feature_levels[i], DC_RULE_CONTEXT_STATE_ARGUMENT,
                      DC_ELEMENT("pFeatureLevels[]", i), findings);

    if (!can_emulate(emulated))
        dc_findings_add_at(findings, DC_RULE_CONTEXT_STATE_ARGUMENT, DC_PARAMETER("EmulatedInterface"),
                           "EmulatedInterface must be the id of a revision of ID3D10Device or ID3D11Device");
}
