/* What initial data, updates, maps, copies and discards do to the model. */
#include "runner/execute/contents/fill.h"
#include "runner/execute/model/check.h"
#include "runner/execute/model/operations.h"
#include "runner/execute/model/write.h"
#include "runner/execute/resources/options.h"
#include "runner/load/decode.h"

#include <stdlib.h>

static UINT number_of(const struct model_step *step, const char *name)
{
    return (UINT)model_argument(step, name)->number;
}

static struct model_resource *resource_of(struct case_model *model, const struct model_step *step,
                                          const char *name)
{
    return model_resource_of(model, model_argument(step, name)->object);
}

static void create_resource(struct case_model *model, const struct model_step *step)
{
    struct model_resource *resource = model_resource_of(model, step->step.made);
    const D3D11_SUBRESOURCE_DATA *data = model_argument(step, "pInitialData")->passed;
    for (UINT i = 0; resource && data && i < resource->subresource_count; i++)
        model_write(resource, i, NULL, &data[i], step->number);
}

/* D3D11_COPY_DISCARD gives up all of the destination that is not written (Functional Specification 5.6.9). */
static void apply_copy_flags(struct model_resource *destination, const struct model_step *step)
{
    if (find_field(step->step.type->fields, "CopyFlags") && number_of(step, "CopyFlags") & D3D11_COPY_DISCARD)
        model_forget(destination, step->number);
}

static void update_subresource(struct case_model *model, const struct model_step *step)
{
    struct model_resource *resource = resource_of(model, step, "pDstResource");
    if (!resource)
        return;
    const UINT index = number_of(step, "DstSubresource");
    const D3D11_BOX *box = model_argument(step, "pDstBox")->items;
    D3D11_SUBRESOURCE_DATA data = {model_argument(step, "pSrcData")->passed, number_of(step, "SrcRowPitch"),
                                   number_of(step, "SrcDepthPitch")};
    apply_copy_flags(resource, step);

    /*
     * Where the runtime emulates command lists, it adds the offset of the box to the pointer: see the remarks
     * on the page of UpdateSubresource. The page of UpdateSubresource1 says that it does not.
     */
    const bool is_original = strcmp(step_type_name(step->step.type), "UpdateSubresource") == 0;
    struct model_region region;
    const bool may_add_offset = is_original && step->context && model->driver_command_lists != ANSWER_TRUE &&
                                data.pSysMem && box && (box->left || box->top || box->front) &&
                                model_find_region(resource, index, box, &region) && region.plane_count > 0;
    if (may_add_offset && model->driver_command_lists == ANSWER_UNKNOWN) {
        model_forget_box(resource, index, box, step->number);
        return;
    }
    if (may_add_offset)
        data.pSysMem = (const uint8_t *)data.pSysMem +
                       (size_t)region.planes[0].front * data.SysMemSlicePitch +
                       (size_t)region.planes[0].top * data.SysMemPitch + region.planes[0].left;
    model_write(resource, index, box, &data, step->number);
}

static void copy_region(struct case_model *model, const struct model_step *step)
{
    struct model_resource *destination = resource_of(model, step, "pDstResource");
    const struct model_resource *source = resource_of(model, step, "pSrcResource");
    if (!destination || !source) {
        model_forget_step(model, step);
        return;
    }
    apply_copy_flags(destination, step);
    model_copy_region(destination, number_of(step, "DstSubresource"), number_of(step, "DstX"),
                      number_of(step, "DstY"), number_of(step, "DstZ"), source,
                      number_of(step, "SrcSubresource"), model_argument(step, "pSrcBox")->items,
                      step->number);
}

static void copy_resource(struct case_model *model, const struct model_step *step)
{
    struct model_resource *destination = resource_of(model, step, "pDstResource");
    const struct model_resource *source = resource_of(model, step, "pSrcResource");
    if (destination && source)
        model_copy_resource(destination, source, step->number);
    else
        model_forget_step(model, step);
}

/* A call step writes nothing through the pointer. */
static void map(struct case_model *model, const struct model_step *step)
{
    if (number_of(step, "MapType") == D3D11_MAP_WRITE_DISCARD)
        model_forget_step(model, step);
}

static void write_mapped(struct case_model *model, const struct model_step *step)
{
    const struct write_arguments *arguments = step->step.arguments;
    struct model_resource *resource = model_resource_of(model, arguments->write);
    struct write_data written;
    if (!resource || !prepare_write_data(arguments, &written, &(struct error){0}))
        return;
    if (arguments->MapType == D3D11_MAP_WRITE_DISCARD)
        model_forget(resource, step->number);
    const D3D11_SUBRESOURCE_DATA data = {written.bytes, (UINT)written.row_size,
                                         (UINT)(written.row_size * written.rows)};
    model_write(resource, arguments->Subresource, arguments->box, &data, step->number);
    free(written.bytes);
}

static void fill(struct case_model *model, const struct model_step *step)
{
    const struct selection *selection = step->step.arguments;
    struct model_resource *resource = model_resource_of(model, selection->texture);
    for (UINT i = 0; resource && i < resource->subresource_count; i++) {
        const struct model_subresource *subresource = &resource->subresources[i];
        uint8_t *bytes = paint_for_fill(step->step.arguments, i);
        const D3D11_SUBRESOURCE_DATA data = {bytes, (UINT)subresource->row_size,
                                             (UINT)(subresource->row_size * subresource->rows)};
        if (bytes)
            model_write(resource, i, NULL, &data, step->number);
        free(bytes);
    }
}

static void check(struct case_model *model, const struct model_step *step)
{
    const struct modelled_arguments *arguments = step->step.arguments;
    if (arguments->shader)
        model->pipeline = (struct model_pipeline){0};
}

static void require_option(struct case_model *model, const struct model_step *step)
{
    const struct option_arguments *arguments = step->step.arguments;
    if (strcmp(name_of_option(arguments->name), "DriverCommandLists") == 0)
        model->driver_command_lists = arguments->absent ? ANSWER_FALSE : ANSWER_TRUE;
}

const struct model_operation transfer_operations[] = {
    {"CreateBuffer", .apply = create_resource},
    {"CreateTexture1D", .apply = create_resource},
    {"CreateTexture2D", .apply = create_resource},
    {"CreateTexture3D", .apply = create_resource},
    {"UpdateSubresource", .apply = update_subresource, .is_predicated = true},
    {"WriteToSubresource", .apply = update_subresource},
    {"CopySubresourceRegion", .apply = copy_region, .is_predicated = true},
    {"CopyResource", .apply = copy_resource, .is_predicated = true},
    {"Map", .apply = map},
    {"write", .apply = write_mapped},
    {"fill", .apply = fill},
    {"option", .apply = require_option},
    {"modelled", .apply = check},
    /* These only read. */
    {.name = "Unmap"},
    {.name = "ReadFromSubresource"},
    {.name = "unchanged"},
    {.name = "color"},
    {.name = "values"},
    {.name = "remember"},
    {.name = "pipeline"},
    {.name = "still-bound"},
    {0},
};
