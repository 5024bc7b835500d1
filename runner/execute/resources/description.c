/* The steps that check what GetDesc returns. Each side is put into words, and the words are compared. */
#include "runner/base/text.h"
#include "runner/execute/execution.h"
#include "runner/execute/resources/objects.h"
#include "runner/execute/resources/texture.h"
#include "runner/execute/steps.h"

#include <stdlib.h>

/* Reports a mismatch if the two descriptions differ, and frees both. */
static void compare(struct execution *execution, char *expected, char *actual)
{
    if (strcmp(expected, actual) != 0)
        execution_diverged(execution, &(struct mismatch){.cause = "GetDesc gives another description",
                                                         .expected = expected,
                                                         .actual = actual});
    free(expected);
    free(actual);
}

struct texture_arguments {
    struct object *check;
    UINT MipLevels;
};

static char *texture_in_words(const struct dc_resource_facts *texture)
{
    return format_string("%ux%ux%u, MipLevels %u, ArraySize %u, Format %s, SampleDesc {%u, %u}, Usage %d, "
                         "BindFlags 0x%x, CPUAccessFlags 0x%x, MiscFlags 0x%x",
                         texture->width, texture->height, texture->depth, texture->mip_levels,
                         texture->array_size, dc_format_name(texture->format), texture->samples.Count,
                         texture->samples.Quality, (int)texture->usage, texture->bind_flags,
                         texture->cpu_access_flags, texture->misc_flags);
}

static void run_texture(struct execution *execution, const void *untyped)
{
    const struct texture_arguments *arguments = untyped;
    struct dc_resource_facts expected = resource_record(arguments->check)->description;
    expected.mip_levels = arguments->MipLevels;
    const struct dc_resource_facts actual = describe_texture(arguments->check->com);
    compare(execution, texture_in_words(&expected), texture_in_words(&actual));
}

static const struct step_type texture_description_step = {
    CHECK_STEP("as-created"),
    .about = "The texture's GetDesc gives the description that it was created with, and this MipLevels.",
    .fields =
        (const struct field[]){
            {NAMED(struct texture_arguments, check), .kind = FIELD_OBJECT, .object_kind = &texture_kind,
             .required = true},
            {NAMED(struct texture_arguments, MipLevels), .default_value = 1},
            {0},
        },
    .arguments_size = sizeof(struct texture_arguments),
    .run = run_texture,
};

struct view_arguments {
    struct object *check;
    D3D11_SHADER_RESOURCE_VIEW_DESC desc;
};

static char *view_in_words(const D3D11_SHADER_RESOURCE_VIEW_DESC *view)
{
    const char *dimension = dc_constant_name(&dc_d3d11_srv_dimension_constants, view->ViewDimension);
    const char *format = dc_format_name(view->Format);
    if (!dimension)
        return format_string("ViewDimension %d", (int)view->ViewDimension);
    if (view->ViewDimension == D3D11_SRV_DIMENSION_BUFFER)
        return format_string("%s of %s, FirstElement %u, NumElements %u", dimension, format,
                             view->Buffer.FirstElement, view->Buffer.NumElements);
    const struct dc_view_range range = dc_view_range(view);
    return format_string("%s of %s, MostDetailedMip %u, MipLevels %u, first slice %u, %s %u", dimension,
                         format, range.first_mip, range.mip_count, range.first_slice,
                         range.slices_per_element == DC_CUBE_FACES ? "NumCubes" : "ArraySize",
                         range.element_count);
}

static void run_view(struct execution *execution, const void *untyped)
{
    const struct view_arguments *arguments = untyped;
    D3D11_SHADER_RESOURCE_VIEW_DESC actual = {0};
    ID3D11ShaderResourceView_GetDesc((ID3D11ShaderResourceView *)arguments->check->com, &actual);
    compare(execution, view_in_words(&arguments->desc), view_in_words(&actual));
}

static const struct step_type view_description_step = {
    CHECK_STEP("described"),
    .about = "The shader resource view's GetDesc gives this description.",
    .fields =
        (const struct field[]){
            {NAMED(struct view_arguments, check), .kind = FIELD_OBJECT, .object_kind = &shader_view_kind,
             .required = true},
            {NAMED(struct view_arguments, desc), .kind = FIELD_STRUCT,
             .fields = d3d11_shader_resource_view_desc_fields, .required = true},
            {0},
        },
    .arguments_size = sizeof(struct view_arguments),
    .run = run_view,
};

const struct step_type *const description_steps[] = {&texture_description_step, &view_description_step, NULL};
