/* The "device" of a case. */
#ifndef RUNNER_LOAD_DEVICE_REQUEST_H
#define RUNNER_LOAD_DEVICE_REQUEST_H

#include "runner/load/decoder.h"
#include "runner/load/suite.h"

extern const struct field device_fields[];

/* `json` may be NULL, for the default device. */
bool device_request_decode(struct decoder *decoder, const cJSON *json, struct device_request *request);

/* The opposite of dc_feature_level_name(). 0 for an unknown name. */
D3D_FEATURE_LEVEL feature_level_named(const char *name);

#endif
