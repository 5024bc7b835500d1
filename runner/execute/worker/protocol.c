#include "runner/execute/worker/protocol.h"

#include <stdlib.h>

void add_request(struct text *lines, const struct request *request)
{
    const struct device_request *device = &request->device;
    text_format(lines, "%c %u %u %u %u %u ", request->kind, device->api, device->feature_level,
                device->portability_level, device->isolated, device->strict_findings);
    text_add(lines, request->steps);
    text_add(lines, "\n");
}

bool parse_request(const char *line, struct request *request)
{
    if (line[0] != REQUEST_IDENTIFY && line[0] != REQUEST_RUN)
        return false;
    char *rest = NULL;
    request->kind = (enum request_kind)line[0];
    request->device.api = (enum api)strtoul(line + 1, &rest, 10);
    request->device.feature_level = (D3D_FEATURE_LEVEL)strtoul(rest, &rest, 10);
    request->device.portability_level = (D3D_FEATURE_LEVEL)strtoul(rest, &rest, 10);
    request->device.isolated = strtoul(rest, &rest, 10) != 0;
    request->device.strict_findings = strtoul(rest, &rest, 10) != 0;
    request->steps = rest;
    return request->device.api < API_COUNT && *rest == ' ';
}
