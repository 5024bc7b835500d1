#include "runner/execute/debugging/labels.h"

#include "layer/platform/text.h"
#include "runner/base/memory.h"
#include "runner/base/text.h"
#include "runner/load/step_text.h"

#include <stdlib.h>

static void begin_event(ID3DUserDefinedAnnotation *annotation, const char *name)
{
    /* WCHAR has 32 bits in Linux's headers. A character that needs more than 16 is replaced on both systems.
     */
    WCHAR *wide = allocate(strlen(name) + 1, sizeof(*wide));
    for (WCHAR *next = wide; *name; next++) {
        uint32_t code = 0;
        const size_t length = (size_t)dc_decode_utf8(name, &code);
        *next = (WCHAR)(length > 0 && code <= UINT16_MAX ? code : '?');
        name += length > 0 ? length : 1;
    }
    ID3DUserDefinedAnnotation_BeginEvent(annotation, wide);
    free(wide);
}

struct labels labels_begin_case(const struct device *device, const char *case_name)
{
    struct labels labels = {.case_name = case_name};
    if (device->context && SUCCEEDED(ID3D11DeviceContext_QueryInterface(
                               device->context, &IID_ID3DUserDefinedAnnotation, (void **)&labels.annotation)))
        begin_event(labels.annotation, case_name);
    return labels;
}

void labels_end_case(struct labels *labels)
{
    if (labels->annotation)
        ID3DUserDefinedAnnotation_EndEvent(labels->annotation);
    dc_release(labels->annotation);
    *labels = (struct labels){0};
}

void labels_begin_step(const struct labels *labels, unsigned number, const cJSON *step)
{
    if (!labels->annotation)
        return;
    char *description = describe_step(step);
    char *name = format_string("step %u: %s", number, description);
    begin_event(labels->annotation, name);
    free(name);
    free(description);
}

static void set_debug_name(void *object, const char *name)
{
    ID3D11DeviceChild *d3d11 = dc_query(object, &IID_ID3D11DeviceChild);
    ID3D12Object *d3d12 = d3d11 ? NULL : dc_query(object, &IID_ID3D12Object);
    if (d3d11)
        ID3D11DeviceChild_SetPrivateData(d3d11, &WKPDID_D3DDebugObjectName, (UINT)strlen(name), name);
    if (d3d12)
        ID3D12Object_SetPrivateData(d3d12, &WKPDID_D3DDebugObjectName, (UINT)strlen(name), name);
}

void labels_end_step(const struct labels *labels, unsigned number, const struct object *made)
{
    if (labels->case_name && made && made->com) {
        char *name = *made->name ? format_string("%s: %s", labels->case_name, made->name)
                                 : format_string("%s: step %u", labels->case_name, number);
        set_debug_name(made->com, name);
        free(name);
    }
    if (labels->annotation)
        ID3DUserDefinedAnnotation_EndEvent(labels->annotation);
}
