#include "layer/d3d11/ownership.h"

#include "layer/d3d11/track.h"

atomic_uint dc_d3d11_device_count;

struct dc_d3d11_device *dc_owner_of(ID3D11DeviceChild *object)
{
    ID3D11Device *driver = NULL;
    ID3D11DeviceChild_GetDevice(object, &driver);
    struct dc_device *owner = dc_device_of(driver);
    dc_release(driver);
    return dc_d3d11_device_from_base(owner);
}

/*
 * The layer knows each device by the pointers of all its revisions. A pointer that it does not know may be an
 * overlay's wrapper of the same device, so only another attached device counts.
 */
static bool is_foreign(const struct dc_d3d11_device *device, ID3D11DeviceChild *object)
{
    const struct dc_record *record = dc_peek_record(object);
    if (record && record->device == device)
        return false;
    const struct dc_d3d11_device *owner = dc_owner_of(object);
    return owner && owner != device;
}

void dc_check_owners(struct dc_call *call, const char *parameter, const void *objects, UINT count)
{
    /* A count that is invalid, or that is one of the D3D11_KEEP values, says nothing of the array's length.
     */
    if (!objects || count > D3D11_COMMONSHADER_INPUT_RESOURCE_SLOT_COUNT ||
        (count > 1 && call->findings.blocks_call))
        return;
    call->findings.location = NULL;
    const bool binds = dc_methods[call->method].category == D3D11_MESSAGE_CATEGORY_STATE_SETTING;
    void *const *array = objects;
    for (UINT i = 0; i < count; i++)
        if (array[i] && is_foreign(call->d3d11, array[i]))
            dc_findings_add_at(&call->findings,
                               binds ? DC_RULE_CONTEXT_FOREIGN_BINDING : DC_RULE_CONTEXT_FOREIGN_OBJECT,
                               &(const struct dc_location){parameter, i, {array[i]}},
                               "The object was created by another device; it must belong to this one");
}
