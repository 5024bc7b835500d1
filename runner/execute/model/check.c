#include "runner/execute/model/check.h"

#include "runner/base/text.h"
#include "runner/execute/contents/contents.h"
#include "runner/judge/model/comparison.h"
#include "runner/load/step_text.h"

#include <stdlib.h>

static const char *const readback_phrases[READBACK_COUNT] = {
    [READBACK_COPY] = "CopyResource",
    [READBACK_REGIONS] = "CopySubresourceRegion",
    [READBACK_MAP] = "Map",
    [READBACK_SHADER] = "a shader",
};

static const struct dc_constants readback_names = {
    "",
    (const struct dc_constant[]){
        {"copy", READBACK_COPY}, {"regions", READBACK_REGIONS}, {"map", READBACK_MAP}, {0}},
};

static bool can_be_mapped(const struct dc_resource_facts *description)
{
    return description->cpu_access_flags & D3D11_CPU_ACCESS_READ &&
           (description->usage == D3D11_USAGE_STAGING ||
            description->dimension == D3D11_RESOURCE_DIMENSION_BUFFER);
}

bool plan_check(struct case_model *model, const struct modelled_arguments *arguments, struct check_plan *plan,
                struct error *error)
{
    const char *name = arguments->check->name;
    const struct model_resource *resource = plan->resource = model_resource_of(model, arguments->check);
    if (!resource)
        return set_error(error,
                         "\"%s\" has no model, since it is a swap chain's buffer, is larger than %d MiB or "
                         "has a layout that is not public",
                         name, MAX_MODEL_MEBIBYTES);
    const struct dc_resource_facts *description = &resource->description;
    if (description->samples.Count > 1)
        return set_error(error, "\"%s\" is multisampled: resolve it, and check the result", name);

    plan->ways =
        arguments->has_through ? 1u << arguments->through : 1u << READBACK_COPY | 1u << READBACK_REGIONS;
    if (!arguments->has_through && description->usage == D3D11_USAGE_STAGING && can_be_mapped(description))
        plan->ways |= 1u << READBACK_MAP;
    if (arguments->shader) {
        plan->ways |= 1u << READBACK_SHADER;
        plan->load = (struct shader_load){
            arguments->shader->com, dc_format(arguments->format ? arguments->format : description->format)};
        if (!check_load_format(resource, plan->load.format, error))
            return false;
    }
    if (plan->ways & 1u << READBACK_MAP && !can_be_mapped(description))
        return set_error(error, "\"%s\" cannot be mapped for reading", name);

    for (UINT i = 0; i < resource->subresource_count; i++)
        if (model_known_size(resource, i) > 0)
            return true;
    return set_error(error, "nothing is known of \"%s\" since step %u", name,
                     resource->subresources[0].bytes[0].step);
}

/* The first wrong subresource that one way of reading gave. */
struct wrong_subresource {
    UINT index;
    uint8_t *bytes; /* NULL if none is wrong. */
    struct model_difference difference;
};

static bool find_wrong_subresource(struct execution *execution, enum readback way, ID3D11Resource *com,
                                   const struct check_plan *plan, struct wrong_subresource *wrong)
{
    const struct model_resource *resource = plan->resource;
    uint8_t **bytes = allocate(resource->subresource_count, sizeof(*bytes));
    for (UINT i = 0; i < resource->subresource_count; i++)
        bytes[i] = allocate(resource->subresources[i].size, 1);
    const bool is_read = way == READBACK_SHADER ? read_by_shader(execution, plan->load, com, resource, bytes)
                                                : read_back(execution, way, com, resource, bytes);
    for (UINT i = 0; i < resource->subresource_count; i++) {
        if (is_read && !wrong->bytes && model_find_difference(resource, i, bytes[i], &wrong->difference)) {
            wrong->index = i;
            wrong->bytes = bytes[i];
        } else {
            free(bytes[i]);
        }
    }
    free(bytes);
    return is_read;
}

/* `right_way` is READBACK_COUNT unless another way of reading gave the right bytes. */
static void report(struct execution *execution, const struct model_resource *resource,
                   const struct wrong_subresource *wrong, enum readback way, enum readback right_way)
{
    const struct model_step *writer = execution_model(execution)->steps[wrong->difference.step];
    const struct model_subresource *subresource = &resource->subresources[wrong->index];
    const struct difference_text text =
        model_describe_difference(resource, wrong->index, wrong->bytes, &wrong->difference);
    const struct difference_images images =
        model_draw_difference(resource, wrong->index, wrong->bytes, &wrong->difference);

    char *call = describe_step(writer->json);
    char *expected = format_string("%s, last written in step %u: %s", text.expected, writer->number, call);
    char *actual = format_string("%s, read through %s", text.actual, readback_phrases[way]);
    char *cause =
        right_way == READBACK_COUNT
            ? format_string("a resource does not hold what %s wrote", step_type_name(writer->step.type))
            : format_string("bytes are wrong when read through %s, and right through %s",
                            readback_phrases[way], readback_phrases[right_way]);
    char *caption = format_string("mip %u, slice %u", subresource->mip, subresource->slice);
    execution_diverged(
        execution,
        &(struct mismatch){
            .rule = execution_step(execution)->names_rule ? NULL : dc_rule(DC_RULE_API_CONTENTS),
            .cause = cause,
            .expected = expected,
            .actual = actual,
            .evidence = evidence_of_images(caption, &images.expected, &images.actual, images.place),
            .expected_image = &images.expected,
            .actual_image = &images.actual,
        });
    void *const owned[] = {caption,       cause,       actual,
                           expected,      call,        images.expected.bytes,
                           text.expected, text.actual, images.actual.bytes};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
}

static void run_check(struct execution *execution, const void *untyped)
{
    const struct modelled_arguments *arguments = untyped;
    struct check_plan plan = {0};
    struct error error;
    if (!plan_check(execution_model(execution), arguments, &plan, &error)) {
        execution_reject(execution, "%s", error.message);
        return;
    }
    if (!can_move_texels(execution))
        return;

    struct wrong_subresource wrong[READBACK_COUNT] = {{0}};
    enum readback wrong_way = READBACK_COUNT, right_way = READBACK_COUNT;
    for (enum readback way = 0; way < READBACK_COUNT; way++) {
        if (!(plan.ways >> way & 1))
            continue;
        if (!find_wrong_subresource(execution, way, arguments->check->com, &plan, &wrong[way]))
            break;
        if (!wrong[way].bytes)
            right_way = way;
        else if (wrong_way == READBACK_COUNT)
            wrong_way = way;
    }
    if (wrong_way != READBACK_COUNT)
        report(execution, plan.resource, &wrong[wrong_way], wrong_way, right_way);
    for (size_t i = 0; i < READBACK_COUNT; i++)
        free(wrong[i].bytes);
}

const struct step_type modelled_step = {
    CHECK_STEP("modelled"),
    .about = "Every byte of every subresource is what the steps so far have written. It reads `through` one "
             "way, or "
             "by default through `copy`, `regions` and, for a staging resource that allows it, `map`. With "
             "`shader`, it also loads the texels through a view of `format`, and calls ClearState.",
    .fields =
        (const struct field[]){
            {NAMED(struct modelled_arguments, check), .kind = FIELD_OBJECT, .object_kind = &resource_kind,
             .required = true},
            {NAMED(struct modelled_arguments, through), .kind = FIELD_WORD, .constants = &readback_names,
             .count_at = MEMBER(struct modelled_arguments, has_through)},
            {NAMED(struct modelled_arguments, shader), .kind = FIELD_OBJECT,
             .object_kind = &compute_shader_kind},
            {NAMED(struct modelled_arguments, format), .kind = FIELD_FORMAT},
            {0},
        },
    .arguments_size = sizeof(struct modelled_arguments),
    .rules = (const enum dc_rule_id[]){DC_RULE_API_CONTENTS, DC_RULE_MAP_LAYOUT, DC_RULE_COUNT},
    .run = run_check,
};
