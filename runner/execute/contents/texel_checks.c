/* The steps that compare texels with what a case states, or only report them. */
#include "runner/base/text.h"
#include "runner/execute/contents/contents.h"
#include "runner/execute/steps.h"
#include "runner/judge/content_pattern.h"

#include <math.h>
#include <stdlib.h>

static void run_unchanged(struct execution *execution, const void *selection)
{
    struct contents contents;
    if (!contents_read(execution, selection, &contents))
        return;
    check_unchanged(&contents);
    free_texture_bytes(&contents.present);
}

static const struct step_type unchanged_step = {
    CHECK_STEP("unchanged"),
    .about = "Each subresource that was filled or remembered still holds the same texels.",
    .fields = (const struct field[]){SELECTION_FIELDS("check"), {0}},
    .arguments_size = sizeof(struct selection),
    .run = run_unchanged,
};

static void require_readback(struct execution *execution, const void *selection)
{
    struct contents contents;
    if (!contents_read(execution, selection, &contents))
        return;
    struct wrong_texel ignored;
    for (UINT index = 0; index < subresource_count(contents.description); index++) {
        if (is_selected(&contents, index) && has_changed(&contents, index, &ignored)) {
            execution_skip(execution, "this device does not give the texture's texels back");
            break;
        }
    }
    free_texture_bytes(&contents.present);
}

static const struct step_type require_readback_step = {
    REQUIRE_STEP("readback"),
    .about = "Skips the case unless what was filled can be read back, which feature levels 9_x limit.",
    .fields = (const struct field[]){SELECTION_FIELDS("texture"), {0}},
    .arguments_size = sizeof(struct selection),
    .run = require_readback,
};

static void note_red(const struct contents *contents, UINT index, const char *corner, const uint8_t *texel)
{
    const struct subresource at = subresource_at(contents->description, index);
    char *key = format_string("%s texel of level %u, slice %u", corner, at.mip, at.slice);
    double color[CHANNEL_COUNT];
    texel_decode(contents->format, texel, color);
    /* C libraries differ in how they print these two. */
    if (is_nan(color[0]))
        execution_note(contents->execution, key, "NaN");
    else if (fabs(color[0]) == INFINITY)
        execution_note(contents->execution, key, "%sinfinity", color[0] < 0 ? "-" : "");
    else
        execution_note(contents->execution, key, "%g", color[0]);
    free(key);
}

static void measure_corners(struct execution *execution, const void *selection)
{
    struct contents contents;
    if (!contents_read(execution, selection, &contents))
        return;
    for (UINT index = 0; index < subresource_count(contents.description); index++) {
        if (!is_selected(&contents, index))
            continue;
        const struct image image = present_image(&contents, index);
        const uint8_t *last = image_texel(&image, image.width - 1, image.height - 1, image.depth - 1);
        note_red(&contents, index, "first", image.bytes);
        note_red(&contents, index, "last", last);
    }
    free_texture_bytes(&contents.present);
}

static const struct step_type corners_step = {
    .verb = "measure",
    .selector = "measure",
    .name = "corners",
    .about = "Notes, without judging, the red of each subresource's first and last texel.",
    .fields = (const struct field[]){SELECTION_FIELDS("texture"), {0}},
    .arguments_size = sizeof(struct selection),
    .run = measure_corners,
};

struct color_arguments {
    struct selection selection;
    double color[CHANNEL_COUNT], codes[CHANNEL_COUNT];
    unsigned color_count, code_count;
    double within;
    D3D11_BOX box;
};

static bool is_finite(double value)
{
    return fabs(value) < INFINITY;
}

static bool validate_color(const struct step *step, struct error *error)
{
    const struct color_arguments *arguments = step->arguments;
    const D3D11_BOX *box = &arguments->box;
    if ((arguments->color_count > 0) == (arguments->code_count > 0))
        return set_error(error, "give either \"color\" or \"codes\"");
    if (box->left >= box->right || box->top >= box->bottom || box->front >= box->back)
        return set_error(error, "\"box\" is empty");
    /* No stored texel is within a tolerance of these, so every driver would fail. */
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++)
        if (!is_finite(arguments->color[channel]) || !is_finite(arguments->codes[channel]))
            return set_error(error, "a colour to check must be finite");
    if (arguments->within < 0 || is_nan(arguments->within))
        return set_error(error, "\"within\" is negative or NaN");
    return true;
}

/* Sets the colour that the picture of the expected texels shows, and the interval accepted in each channel.
 */
static void find_expected_color(const struct color_arguments *arguments, const struct dc_format *format,
                                double color[CHANNEL_COUNT], struct interval accepted[CHANNEL_COUNT])
{
    const bool has_codes = arguments->code_count > 0;
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++) {
        if (!format->channels[channel].bits)
            continue;
        const double stated = has_codes ? arguments->codes[channel] : arguments->color[channel];
        color[channel] = has_codes ? value_of_ulps(format, channel, stated) : stated;
        accepted[channel] = accepted_codes(format, channel, stated, has_codes, arguments->within);
    }
}

/* False if the subresource has another colour. */
static bool check_color(const struct contents *contents, const struct color_arguments *arguments, UINT index)
{
    struct pattern flat = {.kind = PATTERN_COLOR};
    struct interval accepted[CHANNEL_COUNT] = {{0}};
    find_expected_color(arguments, contents->format, flat.color, accepted);

    const struct image image = present_image(contents, index);
    const D3D11_BOX *box = &arguments->box;
    if (box->left >= image.width || box->top >= image.height || box->front >= image.depth) {
        execution_reject(contents->execution, "\"box\" lies outside subresource %u", index);
        return false;
    }
    struct wrong_texel wrong;
    if (!find_other_color(&image, box, accepted, &wrong))
        return true;

    const struct image expected = image_make(image.format, image.width, image.height, image.depth);
    pattern_paint(&flat, index, &expected);
    report_texel_mismatch(contents, &(struct texel_mismatch){.cause = "a texel has the wrong colour",
                                                             .reason = "as the case states",
                                                             .index = index,
                                                             .wrong = wrong,
                                                             .expected = &expected});
    free(expected.bytes);
    return false;
}

static void run_color(struct execution *execution, const void *untyped)
{
    const struct color_arguments *arguments = untyped;
    struct contents contents;
    if (!contents_read(execution, &arguments->selection, &contents))
        return;
    for (UINT index = 0; index < subresource_count(contents.description); index++) {
        if (is_selected(&contents, index) && !check_color(&contents, arguments, index))
            break;
    }
    free_texture_bytes(&contents.present);
}

static const struct field real = {ELEMENT(double), .kind = FIELD_REAL};

static const struct field box_fields[] = {
    {NAMED(D3D11_BOX, left)},
    {NAMED(D3D11_BOX, top)},
    {NAMED(D3D11_BOX, front)},
    {NAMED(D3D11_BOX, right), .default_value = UINT32_MAX},
    {NAMED(D3D11_BOX, bottom), .default_value = UINT32_MAX},
    {NAMED(D3D11_BOX, back), .default_value = UINT32_MAX},
    {0},
};

static const struct step_type color_step = {
    CHECK_STEP("color"),
    .about =
        "Each texel in `box` has the `color` that a shader would see, or those `codes`, `within` so many "
        "units of the last place.",
    .fields =
        (const struct field[]){
            SELECTION_FIELDS("check"),
            {NAMED(struct color_arguments, color), .kind = FIELD_LIST, .element = &real, .min = CHANNEL_COUNT,
             .count_at = MEMBER(struct color_arguments, color_count)},
            {NAMED(struct color_arguments, codes), .kind = FIELD_LIST, .element = &real, .min = CHANNEL_COUNT,
             .count_at = MEMBER(struct color_arguments, code_count)},
            {NAMED(struct color_arguments, within), .kind = FIELD_REAL, .default_value = STORE_TOLERANCE},
            {NAMED(struct color_arguments, box), .kind = FIELD_STRUCT, .fields = box_fields,
             .default_value = 1},
            {0},
        },
    .arguments_size = sizeof(struct color_arguments),
    .validate = validate_color,
    .run = run_color,
};

const struct step_type *const texel_check_steps[] = {&unchanged_step, &require_readback_step, &corners_step,
                                                     &color_step, NULL};
