#include "layer/output/message_ids.h"

#include "layer/platform/text.h"

#define MESSAGE_ID_ROW(RULE, method, parameter, only_9_x, ID)                                                \
    {                                                                                                        \
        DC_RULE_##RULE, DC_METHOD_##method, parameter, only_9_x, D3D11_MESSAGE_ID_##ID                       \
    }

const struct dc_message_id dc_message_ids[] = {
#include "layer/output/generated/message_id_files.h"
    {.id = D3D11_MESSAGE_ID_UNKNOWN},
};

static bool fits_method(const struct dc_message_id *row, enum dc_method_id method)
{
    return row->method == DC_METHOD_ANY || row->method == method ||
           row->method == dc_methods[method].first_revision;
}

static bool fits_parameter(const struct dc_message_id *row, const char *parameter)
{
    return !row->parameter || (parameter && dc_pattern_matches(row->parameter, parameter));
}

const struct dc_message_id *dc_find_message_id(enum dc_rule_id rule, enum dc_method_id method,
                                               const char *parameter, D3D_FEATURE_LEVEL feature_level)
{
    const struct dc_message_id *row = dc_message_ids;
    for (; row->id != D3D11_MESSAGE_ID_UNKNOWN; row++)
        if (row->rule == rule && fits_method(row, method) && fits_parameter(row, parameter) &&
            (!row->only_9_x || feature_level < D3D_FEATURE_LEVEL_10_0))
            break;
    return row;
}
