/* The ids that Microsoft's debug layer gives to the same mistakes. Engines filter on them. */
#ifndef LAYER_OUTPUT_MESSAGE_IDS_H
#define LAYER_OUTPUT_MESSAGE_IDS_H

#include "layer/api/methods.h"
#include "layer/rules/generated/rule_ids.h"

struct dc_message_id {
    enum dc_rule_id rule;
    enum dc_method_id method; /* It stands for its later revisions too. May be DC_METHOD_ANY. */
    const char *parameter;    /* A pattern for the finding's parameter, with its tag. NULL fits any. */
    bool only_9_x;            /* Feature levels 9_1 to 9_3 have ids of their own. */
    D3D11_MESSAGE_ID id;
};

/* The rows of the files in message_ids/. The table ends with D3D11_MESSAGE_ID_UNKNOWN. */
extern const struct dc_message_id dc_message_ids[];

/* The first row that fits a finding, or else the one that ends the table. `parameter` may be NULL. */
const struct dc_message_id *dc_find_message_id(enum dc_rule_id rule, enum dc_method_id method,
                                               const char *parameter, D3D_FEATURE_LEVEL feature_level);

#endif
