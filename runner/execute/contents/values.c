#include "runner/execute/contents/values.h"

#include "runner/base/memory.h"
#include "runner/base/text.h"
#include "runner/execute/steps.h"

#include <stdlib.h>

struct arguments {
    struct selection selection;
    const cJSON *values;
    UINT first;
    bool repeat;
    double within;
};

static bool is_range(const cJSON *item)
{
    return cJSON_IsArray(item) && cJSON_GetArraySize(item) == 2 && cJSON_IsNumber(item->child) &&
           cJSON_IsNumber(item->child->next) && item->child->valuedouble <= item->child->next->valuedouble;
}

static bool validate_values(const struct step *step, struct error *error)
{
    const struct arguments *arguments = step->arguments;
    if (!cJSON_IsArray(arguments->values))
        return set_error(error, "\"values\" must be a list");
    bool judges = false;
    size_t index = 0;
    for (const cJSON *item = arguments->values->child; item; item = item->next, index++) {
        if (!cJSON_IsNumber(item) && !cJSON_IsNull(item) && !is_range(item))
            return set_error(error, "values[%zu] must be a number, a range such as [0, 1], or null", index);
        judges |= !cJSON_IsNull(item);
    }
    if (!judges)
        return set_error(error, "\"values\" has no number, so it would accept anything");
    return arguments->within >= 0 || set_error(error, "\"within\" is negative or NaN");
}

/* The channel of the value with this index, and the number of channels that the format has. */
static unsigned channel_of_value(const struct dc_format *format, size_t index, unsigned *count)
{
    unsigned present[CHANNEL_COUNT] = {0};
    *count = 0;
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++)
        if (format->channels[channel].bits)
            present[(*count)++] = channel;
    return *count ? present[index % *count] : 0;
}

static struct interval accepted_for_item(const struct dc_format *format, unsigned channel, const cJSON *item,
                                         double within)
{
    if (cJSON_IsNull(item))
        return (struct interval){NAN, NAN};
    const cJSON *low = item->child ? item->child : item, *high = item->child ? low->next : item;
    return (struct interval){accepted_codes(format, channel, low->valuedouble, false, within).min,
                             accepted_codes(format, channel, high->valuedouble, false, within).max};
}

static size_t count_elements(const struct dc_resource_facts *resource, const struct stated_values *stated)
{
    if (resource->dimension == D3D11_RESOURCE_DIMENSION_BUFFER)
        return resource->width / texel_size(stated->format);
    const struct subresource at = subresource_at(resource, stated->selection.mips.first);
    return (size_t)at.width * at.height * at.depth;
}

bool find_stated_values(const void *untyped, struct stated_values *stated, struct error *error)
{
    const struct arguments *arguments = untyped;
    *stated = (struct stated_values){arguments->selection, .first = arguments->first,
                                     .count = (size_t)cJSON_GetArraySize(arguments->values)};
    struct selection *selection = &stated->selection;
    selection->mips.count = selection->slices.count = 1;
    const struct dc_resource_facts *resource = &resource_record(selection->texture)->description;
    if (!selection->format)
        selection->format = resource->format ? resource->format : DXGI_FORMAT_R32_UINT;
    stated->format = dc_format(selection->format);
    if (!stated->format || stated->format->kind != DC_KIND_COLOR) {
        set_error(error, "values cannot be read as %s: give a colour format under \"format\"",
                  dc_format_name(selection->format));
        return false;
    }
    if (selection->mips.first >= resource->mip_levels || selection->slices.first >= resource->array_size)
        return set_error(error, "the step names a mip or an array slice past the last");

    unsigned channels = 0;
    channel_of_value(stated->format, 0, &channels);
    if (!channels || stated->count % channels)
        return set_error(error, "%s needs %u values for each element", stated->format->name, channels);
    const size_t total = count_elements(resource, stated), listed = stated->count / channels;
    if (stated->first + listed > total)
        return set_error(error, "the values go past the last of the %zu elements", total);
    stated->element_count = (UINT)(arguments->repeat ? total - stated->first : listed);

    stated->accepted = allocate(stated->count, sizeof(*stated->accepted));
    size_t index = 0;
    for (const cJSON *item = arguments->values->child; item; item = item->next, index++)
        stated->accepted[index] = accepted_for_item(
            stated->format, channel_of_value(stated->format, index, &channels), item, arguments->within);
    return true;
}

/* Finds the first wrong value, and makes `expected` a copy of `actual` with every wrong value corrected. */
static bool find_wrong_value(const struct stated_values *stated, const struct image *actual,
                             const struct image *expected, struct wrong_texel *wrong)
{
    memcpy(expected->bytes, actual->bytes, image_size(actual));
    bool is_found = false;
    size_t next = 0;
    for (UINT i = stated->first; i < stated->first + stated->element_count; i++) {
        const UINT row = i / actual->width;
        for (struct place place = {i % actual->width, row % actual->height, row / actual->height, 0};
             place.channel < CHANNEL_COUNT; place.channel++) {
            if (!stated->format->channels[place.channel].bits)
                continue;
            const struct interval accepted = stated->accepted[next++ % stated->count];
            if (is_nan(accepted.min) || interval_holds(accepted, image_ulps(actual, place)))
                continue;
            if (!is_found)
                *wrong = (struct wrong_texel){place, accepted};
            is_found = true;
            texel_set_value(stated->format, image_texel(expected, place.x, place.y, place.z), place.channel,
                            value_of_ulps(stated->format, place.channel, (accepted.min + accepted.max) / 2));
        }
    }
    return is_found;
}

static void report_buffer_value(struct execution *execution, const struct image *expected,
                                const struct image *actual, struct wrong_texel wrong)
{
    const double ulps = image_ulps(actual, wrong.place);
    char *accepted = describe_interval(actual->format, wrong.place.channel, wrong.accepted);
    char *value = describe_interval(actual->format, wrong.place.channel, (struct interval){ulps, ulps});
    char *place = format_string("%s in %c of element %u, read as %s", value, "xyzw"[wrong.place.channel],
                                wrong.place.x, actual->format->name);
    execution_diverged(execution, &(struct mismatch){.impact = IMPACT_PIXELS,
                                                     .cause = "a buffer holds the wrong value",
                                                     .expected = accepted,
                                                     .actual = place,
                                                     .expected_image = expected,
                                                     .actual_image = actual});
    free(place);
    free(value);
    free(accepted);
}

static void check_buffer(struct execution *execution, const struct stated_values *stated)
{
    if (!can_move_texels(execution))
        return;
    struct image actual = {stated->format, stated->first + stated->element_count, 1, 1, NULL};
    actual.bytes = read_buffer(execution, stated->selection.texture->com, (UINT)image_size(&actual));
    if (!actual.bytes)
        return;
    const struct image expected = image_make(actual.format, actual.width, 1, 1);
    struct wrong_texel wrong;
    if (find_wrong_value(stated, &actual, &expected, &wrong))
        report_buffer_value(execution, &expected, &actual, wrong);
    free(expected.bytes);
    free(actual.bytes);
}

static void check_texture(struct execution *execution, const struct stated_values *stated)
{
    struct contents contents;
    if (!contents_read(execution, &stated->selection, &contents))
        return;
    struct texel_mismatch mismatch = {.cause = "a texel has the wrong value", .reason = "as the case states"};
    mismatch.index =
        stated->selection.slices.first * contents.description->mip_levels + stated->selection.mips.first;
    const struct image actual = present_image(&contents, mismatch.index);
    const struct image expected = image_make(actual.format, actual.width, actual.height, actual.depth);
    mismatch.expected = &expected;
    if (find_wrong_value(stated, &actual, &expected, &mismatch.wrong))
        report_texel_mismatch(&contents, &mismatch);
    free(expected.bytes);
    free_texture_bytes(&contents.present);
}

static void check_values(struct execution *execution, const void *arguments)
{
    struct stated_values stated;
    struct error error;
    if (!find_stated_values(arguments, &stated, &error)) {
        execution_reject(execution, "%s", error.message);
        return;
    }
    if (stated.selection.texture->kind == &buffer_kind)
        check_buffer(execution, &stated);
    else
        check_texture(execution, &stated);
    free(stated.accepted);
}

static const struct step_type values_step = {
    CHECK_STEP("values"),
    .about =
        "A buffer, or one mip and slice of a texture, holds these `values` from element `first` on. Each "
        "is one channel as a shader would see it, and is a number, a range such as `[0, 1]`, or null for "
        "anything. A buffer is read as R32_UINT unless `format` is given. With `repeat`, the list starts "
        "again until the end.",
    .fields =
        (const struct field[]){
            {"check", MEMBER(struct selection, texture), FIELD_OBJECT, .required = true,
             .object_kind = &resource_kind},
            {NAMED(struct selection, format), .kind = FIELD_FORMAT},
            {"level", MEMBER(struct selection, mips.first), FIELD_NUMBER, .default_value = 0},
            {"slice", MEMBER(struct selection, slices.first), FIELD_NUMBER, .default_value = 0},
            {NAMED(struct arguments, values), .kind = FIELD_JSON, .required = true},
            {NAMED(struct arguments, first)},
            {NAMED(struct arguments, repeat), .kind = FIELD_BOOL},
            {NAMED(struct arguments, within), .kind = FIELD_REAL, .default_value = STORE_TOLERANCE},
            {0},
        },
    .arguments_size = sizeof(struct arguments),
    .validate = validate_values,
    .run = check_values,
};

const struct step_type *const value_steps[] = {&values_step, NULL};
