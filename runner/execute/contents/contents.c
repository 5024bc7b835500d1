#include "runner/execute/contents/contents.h"

#include "runner/base/memory.h"
#include "runner/base/text.h"

#include <stdlib.h>

static void free_remembered(void *remembered)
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
        record->content = (struct user_data){bytes, free_remembered};
    }
    return ((struct texture_bytes *)record->content.data)->subresources;
}

static UINT span_length(struct span span, UINT total)
{
    if (!span.count && span.has_first)
        return 1;
    return span.count && span.count != DC_THE_REST ? span.count : total - span.first;
}

static bool resolve_span(struct execution *execution, const char *noun, UINT total, struct span *span)
{
    span->count = span_length(*span, total);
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
                                                .expected = "the size, mips and format that were asked for",
                                                .actual = "others",
                                            });
    return false;
}

/* A predicate would also skip the runner's own copies, and the driver would be blamed for the stale texels.
 */
bool can_move_texels(struct execution *execution)
{
    ID3D11Predicate *predicate = NULL;
    BOOL value = FALSE;
    ID3D11DeviceContext_GetPredication(execution_device(execution)->context, &predicate, &value);
    if (!predicate)
        return true;
    dc_release(predicate);
    execution_reject(execution, "texels cannot be written or read while a predicate is set");
    return false;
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
    if (!can_move_texels(execution))
        return false;
    *contents = (struct contents){.execution = execution,
                                  .selection = *selection,
                                  .description = description,
                                  .format = format,
                                  .remembered = remembered_bytes(record)};
    return resolve_span(execution, "level", description->mip_levels, &contents->selection.mips) &&
           resolve_span(execution, "slice", description->array_size, &contents->selection.slices) &&
           has_requested_layout(contents);
}

bool contents_read(struct execution *execution, const struct selection *selection, struct contents *contents)
{
    return contents_open(execution, selection, contents) &&
           read_texture(execution, selection->texture->com, &contents->present);
}

static bool span_holds(struct span span, UINT total, UINT index)
{
    return index >= span.first && index - span.first < span_length(span, total);
}

bool is_selected(const struct contents *contents, UINT index)
{
    const struct subresource at = subresource_at(contents->description, index);
    return span_holds(contents->selection.mips, contents->description->mip_levels, at.mip) &&
           span_holds(contents->selection.slices, contents->description->array_size, at.slice);
}

struct image subresource_image(const struct contents *contents, UINT index, uint8_t *bytes)
{
    const struct subresource at = subresource_at(contents->description, index);
    return (struct image){contents->format, at.width, at.height, at.depth, bytes};
}

bool has_changed(const struct contents *contents, UINT index, struct wrong_texel *wrong)
{
    const struct image before = subresource_image(contents, index, contents->remembered[index]);
    const struct image after = present_image(contents, index);
    return before.bytes && find_change(&before, &after, wrong);
}

void report_texel_mismatch(const struct contents *contents, const struct texel_mismatch *mismatch)
{
    static const char *const channel_names[CHANNEL_COUNT] = {"red", "green", "blue", "alpha"};
    const struct subresource at = subresource_at(contents->description, mismatch->index);
    const struct place place = mismatch->wrong.place;
    const struct image image = present_image(contents, mismatch->index);
    const double ulps = image_ulps(&image, place);

    char *subresource = format_string("mip %u, slice %u", at.mip, at.slice);
    char *accepted = describe_interval(image.format, place.channel, mismatch->wrong.accepted);
    char *value = describe_interval(image.format, place.channel, (struct interval){ulps, ulps});
    char *expected = format_string("%s, %s", accepted, mismatch->reason);
    char *actual = format_string("%s in %s of texel (%u, %u, %u), %s", value, channel_names[place.channel],
                                 place.x, place.y, place.z, subresource);
    execution_diverged(contents->execution,
                       &(struct mismatch){
                           .rule = mismatch->rule,
                           .cause = mismatch->cause,
                           .expected = expected,
                           .actual = actual,
                           .evidence = evidence_of_images(subresource, mismatch->expected, &image, place),
                           .expected_image = mismatch->expected,
                           .actual_image = &image,
                       });
    free(actual);
    free(expected);
    free(value);
    free(accepted);
    free(subresource);
}

bool report_if_changed(const struct contents *contents, UINT index, const struct dc_rule *rule,
                       const char *cause)
{
    struct wrong_texel wrong;
    if (!has_changed(contents, index, &wrong))
        return false;
    const struct image before = subresource_image(contents, index, contents->remembered[index]);
    report_texel_mismatch(contents, &(struct texel_mismatch){.rule = rule,
                                                             .cause = cause,
                                                             .reason = "as before",
                                                             .index = index,
                                                             .wrong = wrong,
                                                             .expected = &before});
    return true;
}

void check_unchanged(const struct contents *contents)
{
    bool compared = false;
    for (UINT index = 0; index < subresource_count(contents->description); index++) {
        if (!is_selected(contents, index) || !contents->remembered[index])
            continue;
        compared = true;
        if (report_if_changed(contents, index, NULL, "texels have changed that must stay as they were"))
            return;
    }
    if (!compared)
        execution_reject(contents->execution,
                         "nothing is known of these texels: fill or remember them first");
}
