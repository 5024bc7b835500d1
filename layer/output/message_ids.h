/* The ids and categories that Microsoft's debug layer gives to the same mistakes. Engines filter on them. */
#ifndef LAYER_OUTPUT_MESSAGE_IDS_H
#define LAYER_OUTPUT_MESSAGE_IDS_H

#include "layer/platform/direct3d.h"
#include "layer/rules/generated/rule_ids.h"

struct dc_message_id {
    enum dc_rule_id rule;
    const char *method; /* It stands for its later revisions too. NULL stands for every method. */
    D3D11_MESSAGE_ID id;
    bool only_9_x; /* Feature levels 9_1 to 9_3 have ids of their own. */
};

/* The first row that fits a finding applies. The table ends with D3D11_MESSAGE_ID_UNKNOWN. */
extern const struct dc_message_id dc_message_ids[];

/* `call` is such as "ID3D11Device3::CreateTexture2D1". D3D11_MESSAGE_ID_UNKNOWN if no row fits. */
D3D11_MESSAGE_ID dc_message_id(enum dc_rule_id rule, const char *call, D3D_FEATURE_LEVEL feature_level);

D3D11_MESSAGE_CATEGORY dc_message_category(const char *call);

#endif
