/* Devices that a case creates, and the layer's reports of their live objects. */
#include "layer/d3d11/live_objects.h"
#include "runner/execute/execution.h"
#include "runner/execute/generated/d3d11_fields.h"
#include "runner/execute/missing_features.h"
#include "runner/execute/steps.h"

struct arguments {
    struct object *device;
    UINT Flags;
};

static void create_device(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    struct device *first = execution_device(execution);
    ID3D11Device *device = NULL;
    const HRESULT result =
        first->create_d3d11(first->adapter, first->driver_type, NULL, arguments->Flags,
                            &first->request.feature_level, 1, D3D11_SDK_VERSION, &device, NULL, NULL);
    execution_created(execution, result, device);
    if (FAILED(result) || !device)
        return;
    struct d3dconform_options options = layer_options_for(first);
    options.info_queue = true;
    if (!d3dconform_attach_d3d11(device, NULL, &options))
        execution_skip(execution, "the layer could not attach to the new device");
    /* A missing feature that the layer asked for while attaching must not skip this case. */
    take_missing_d3d11_feature(device, &(struct builtin_missing_name){0});
}

static const struct step_type create_device_step = {
    CALL_STEP("D3D11CreateDevice"),
    .about = "Creates another device, on the adapter and at the feature level of the first, and attaches the "
             "layer to it.",
    .fields = (const struct field[]){{NAMED(struct arguments, Flags), .kind = FIELD_FLAGS,
                                      .constants = &dc_d3d11_create_device_flag_constants},
                                     {0}},
    .arguments_size = sizeof(struct arguments),
    .makes = &device_kind,
    .returns_hresult = true,
    .run = create_device,
};

static void report_live_objects(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    ID3D11Debug *debug = NULL;
    const HRESULT result = ID3D11Device_QueryInterface((ID3D11Device *)arguments->device->com,
                                                       &IID_ID3D11Debug, (void **)&debug);
    if (execution_relies_on(execution, "QueryInterface for ID3D11Debug", result))
        execution_returned(execution, ID3D11Debug_ReportLiveDeviceObjects(debug, arguments->Flags));
    dc_release(debug);
}

static const struct step_type report_live_objects_step = {
    CALL_STEP("ReportLiveDeviceObjects"),
    .about = "The layer lists a device's unreleased objects as findings. The device must be from "
             "`D3D11CreateDevice`, because the first one also has the runner's objects.",
    .fields =
        (const struct field[]){
            {NAMED(struct arguments, device), .kind = FIELD_OBJECT, .object_kind = &device_kind,
             .required = true},
            {NAMED(struct arguments, Flags), .kind = FIELD_FLAGS, .constants = &dc_d3d11_rldo_flags_constants,
             .default_value = D3D11_RLDO_DETAIL},
            {0},
        },
    .arguments_size = sizeof(struct arguments),
    .returns_hresult = true,
    .takes_foreign_objects = true,
    .run = report_live_objects,
};

/* A released device counts too, since any of its objects keeps it alive. */
static void report_as_at_exit(struct execution *execution, const void *arguments)
{
    (void)arguments;
    const struct scope *scope = execution_scope(execution);
    for (size_t i = 0; i < scope->count; i++)
        if (scope->objects[i].kind == &device_kind)
            dc_report_as_at_exit(scope->objects[i].com);
}

static const struct step_type exit_report_step = {
    .verb = "report",
    .selector = "report",
    .name = "at-exit",
    .about = "The layer reports the devices from `D3D11CreateDevice` as it would if the process exited now. "
             "The process goes on.",
    .tests_its_calls = true,
    .run = report_as_at_exit,
};

const struct step_type *const device_steps[] = {&create_device_step, &report_live_objects_step,
                                                &exit_report_step, NULL};
