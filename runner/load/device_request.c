#include "runner/load/device_request.h"

#include "runner/load/decode.h"

#include <string.h>

static const struct dc_constant apis[] = {{"d3d11", API_D3D11}, {"d3d12", API_D3D12}, {0}};
static const struct dc_constants api_constants = {.prefix = "", .items = apis};

const struct field device_fields[] = {
    {NAMED(struct device_request, api), .kind = FIELD_WORD, .constants = &api_constants},
    {.name = "level",
     .at = MEMBER(struct device_request, feature_level),
     .kind = FIELD_WORD,
     .constants = &dc_feature_level_constants},
    {.name = "portability",
     .at = MEMBER(struct device_request, portability_level),
     .kind = FIELD_WORD,
     .constants = &dc_feature_level_constants},
    {NAMED(struct device_request, isolated), .kind = FIELD_BOOL},
    {0},
};

bool device_request_decode(struct decoder *decoder, const cJSON *json, struct device_request *request)
{
    *request = (struct device_request){.api = API_D3D11, .feature_level = D3D_FEATURE_LEVEL_11_0};
    if (json && !decode_struct(decoder, json, device_fields, request))
        return prefix_error(&decoder->place, ".device");
    if (json && request->api == API_D3D12 && request->feature_level < D3D_FEATURE_LEVEL_11_0)
        return refuse(decoder, json, "Direct3D 12 has no feature level %s; it starts at 11_0",
                      dc_feature_level_name(request->feature_level));
    return true;
}

const char *api_name(enum api api)
{
    return dc_constant_name(&api_constants, api);
}

D3D_FEATURE_LEVEL feature_level_named(const char *name)
{
    for (const struct dc_constant *each = dc_feature_level_constants.items; each->name; each++)
        if (strcmp(each->name, name) == 0)
            return (D3D_FEATURE_LEVEL)each->value;
    return 0;
}
