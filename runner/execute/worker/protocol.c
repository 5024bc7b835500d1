#include "runner/execute/worker/protocol.h"

#include <stdlib.h>
#include <string.h>

bool message_is_progress(enum message_kind kind)
{
    return kind == MESSAGE_CREATING_DEVICE || kind == MESSAGE_DEVICE_CREATED || kind == MESSAGE_STEP ||
           kind == MESSAGE_FAULT || kind == MESSAGE_FRAME || kind == MESSAGE_RESULT_IF_LOST;
}

bool message_ends_output(enum message_kind kind)
{
    return kind == MESSAGE_DEVICE_CREATED || !message_is_progress(kind);
}

void add_request(struct text *lines, const struct request *request)
{
    const struct device_request *device = &request->device;
    text_format(lines, "%c %u %u %u %u %u %s\t", request->kind, device->api, device->feature_level,
                device->portability_level, device->isolated, device->strict_findings, request->name);
    text_add(lines, request->steps);
    text_add(lines, "\n");
}

bool parse_request(char *line, struct request *request)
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
    char *name_end = *rest == ' ' ? strchr(rest + 1, '\t') : NULL;
    if (!name_end)
        return false;
    *name_end = '\0';
    request->name = rest + 1;
    request->steps = name_end + 1;
    return request->device.api < API_COUNT;
}
