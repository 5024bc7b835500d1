#include "runner/execute/contents/contents.h"

#include "runner/base/memory.h"
#include "runner/base/text.h"

#include <stdlib.h>

static void forget(void *remembered)
{
    free_texture_bytes(remembered);
    free(remembered);
}

static uint8_t **remembered_bytes(struct resource_record *record)
{
    if (!record->content.data) {
        struct texture_bytes *bytes = allocate(1, sizeof(*bytes));
        bytes->description = record->description;
        bytes->subresources = allocate(subresource_count(&record->description), sizeof(uint8_t *));
        record->content = (struct user_data){bytes, forget};
    }
    return ((struct texture_bytes *)record->content.data)->subresources;
}

static bool resolve_span(struct execution *execution, const char *noun, UINT total, struct span *span)
{
    if (!span->count)
        span->count = span->has_first ? 1 : DC_THE_REST;
    if (span->count == DC_THE_REST)
        span->count = total - span->first;
    if (span->first < total && span->count <= total - span->first)
        return true;
    execution_reject(execution, "the step names a %s past the last; the texture has %u", noun, total);
    return false;
}

/* Transfers go by GetDesc, so it must agree with the case before any bytes move. */
static bool has_requested_layout(const struct contents *contents)
{
    const struct dc_resource_facts *asked = contents->description;
    const struct dc_resource_facts got = describe_texture(contents->selection.texture->com);
    if (got.width == asked->width && got.height == asked->height && got.depth == asked->depth &&
        got.mip_levels == asked->mip_levels && got.array_size == asked->array_size &&
        got.format == asked->format)
        return true;
    execution_diverged(contents->execution, &(struct mismatch){
                                                .rule = dc_rule(DC_RULE_API_VALID_CALL),
                                                .cause = "GetDesc describes another texture",
                                                .expected = "the size, levels and format that were asked for",
                                                .actual = "others",
                                            });
    return false;
}

/* The runner's own copies would be skipped too, and the driver would get the blame. */
static bool is_predicated(struct execution *execution)
{
    ID3D11Predicate *predicate = NULL;
    BOOL value = FALSE;
    ID3D11DeviceContext_GetPredication(execution_device(execution)->context, &predicate, &value);
    const bool is_set = predicate;
    dc_release(predicate);
    return is_set;
}

bool contents_open(struct execution *execution, const struct selection *selection, struct contents *contents)
{
    struct resource_record *record = resource_record(selection->texture);
    const struct dc_resource_facts *description = &record->description;
    const DXGI_FORMAT id = selection->format ? selection->format : description->format;
    const struct dc_format *format = dc_format(id), *own = dc_format(description->format);
    if (!format || !own || format->kind != DC_KIND_COLOR ||
        dc_format_texel_bits(format) != dc_format_texel_bits(own)) {
        execution_reject(execution, "the runner cannot take texels of %s as colours of %s",
                         dc_format_name(description->format), dc_format_name(id));
        return false;
    }
    if (is_predicated(execution)) {
        execution_reject(execution, "texels cannot be written or read while a predicate is set");
        return false;
    }
    *contents =
        (struct contents){execution, *selection, description, format, remembered_bytes(record), {{0}, NULL}};
    return resolve_span(execution, "level", description->mip_levels, &contents->selection.mip_count) &&
           resolve_span(execution, "slice", description->array_size, &contents->selection.slices) &&
           has_requested_layout(contents);
}

bool contents_read(struct execution *execution, const struct selection *selection, struct contents *contents)
{
    return contents_open(execution, selection, contents) &&
           read_texture(execution, selection->texture->com, &contents->present);
}

bool is_selected(const struct contents *contents, UINT index)
{
    const struct span mip_count = contents->selection.mip_count, slices = contents->selection.slices;
    const struct subresource at = subresource_at(contents->description, index);
    return at.mip - mip_count.first < mip_count.count && at.slice - slices.first < slices.count;
}

struct image subresource_image(const struct contents *contents, UINT index, uint8_t *bytes)
{
    const struct subresource at = subresource_at(contents->description, index);
    return (struct image){contents->format, at.width, at.height, at.depth, bytes};
}

bool has_changed(const struct contents *contents, UINT index, struct stray *stray)
{
    const struct image before = subresource_image(contents, index, contents->remembered[index]);
    const struct image after = present_image(contents, index);
    return before.bytes && find_change(&before, &after, stray);
}

void complain(const struct contents *contents, const struct complaint *complaint)
{
    static const char *const channel_names[CHANNEL_COUNT] = {"red", "green", "blue", "alpha"};
    const struct subresource at = subresource_at(contents->description, complaint->index);
    const struct place place = complaint->stray.place;
    const struct image image = present_image(contents, complaint->index);
    const double step = image_step(&image, place);

    char *subresource = format_string("level %u, slice %u", at.mip, at.slice);
    char *accepted = describe_interval(image.format, place.channel, complaint->stray.accepted);
    char *value = describe_interval(image.format, place.channel, (struct interval){step, step});
    char *expected = format_string("%s, %s", accepted, complaint->reason);
    char *actual = format_string("%s in %s of texel (%u, %u, %u), %s", value, channel_names[place.channel],
                                 place.x, place.y, place.z, subresource);
    execution_diverged(contents->execution,
                       &(struct mismatch){
                           .rule = complaint->rule,
                           .cause = complaint->cause,
                           .expected = expected,
                           .actual = actual,
                           .evidence = evidence_of_images(subresource, complaint->expected, &image, place),
                       });
    free(actual);
    free(expected);
    free(value);
    free(accepted);
    free(subresource);
}

bool complain_of_change(const struct contents *contents, UINT index, const struct dc_rule *rule,
                        const char *cause)
{
    struct stray stray;
    if (!has_changed(contents, index, &stray))
        return false;
    const struct image before = subresource_image(contents, index, contents->remembered[index]);
    complain(contents, &(struct complaint){rule, cause, "as before", index, stray, &before});
    return true;
}

void check_unchanged(const struct contents *contents)
{
    bool compared = false;
    for (UINT index = 0; index < subresource_count(contents->description); index++) {
        if (!is_selected(contents, index) || !contents->remembered[index])
            continue;
        compared = true;
        if (complain_of_change(contents, index, NULL, "texels have changed that must stay as they were"))
            return;
    }
    if (!compared)
        execution_reject(contents->execution,
                         "nothing is known of these texels: fill or remember them first");
}
