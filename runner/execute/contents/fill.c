/* The steps that fill a texture or read it back, and remember its texels for later checks. */
#include "runner/execute/contents/fill.h"

#include "runner/base/memory.h"
#include "runner/execute/steps.h"
#include "runner/judge/content_pattern.h"

#include <math.h>
#include <stdlib.h>

struct arguments {
    struct selection selection;
    struct pattern pattern;
    bool has_from, has_to;
    unsigned color_count;
};

static const struct dc_constants pattern_names = {
    "",
    (const struct dc_constant[]){
        {"noise", PATTERN_NOISE},
        {"checker", PATTERN_CHECKER},
        {"ramps", PATTERN_RAMPS},
        {"ramp-x", PATTERN_RAMP_X},
        {"ramp-y", PATTERN_RAMP_Y},
        {"ramp-z", PATTERN_RAMP_Z},
        {"distinct", PATTERN_DISTINCT},
        {"non-finite", PATTERN_NON_FINITE},
        {"color", PATTERN_COLOR},
        {0},
    },
};

static bool validate_fill(const struct step *step, struct error *error)
{
    const struct arguments *arguments = step->arguments;
    if ((arguments->pattern.kind == PATTERN_COLOR) != (arguments->color_count > 0))
        return set_error(error, "\"color\" goes with \"with\": \"color\", and only with that");
    return true;
}

uint8_t *paint_for_fill(const void *untyped, UINT index)
{
    const struct arguments *arguments = untyped;
    const struct selection *selection = &arguments->selection;
    const struct dc_resource_facts *description = &resource_record(selection->texture)->description;
    const struct contents contents = {
        .selection = *selection,
        .description = description,
        .format = dc_format(selection->format ? selection->format : description->format)};
    if (!contents.format || !is_selected(&contents, index))
        return NULL;
    struct pattern pattern = arguments->pattern;
    const double reach = default_pattern_reach(contents.format);
    pattern.from = arguments->has_from ? pattern.from : -reach;
    pattern.to = arguments->has_to ? pattern.to : reach;
    struct image image = subresource_image(&contents, index, NULL);
    image.bytes = allocate(image_size(&image), 1);
    pattern_paint(&pattern, index, &image);
    return image.bytes;
}

static void run_fill(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    struct contents contents;
    if (!contents_open(execution, &arguments->selection, &contents))
        return;
    for (UINT index = 0; index < subresource_count(contents.description); index++) {
        uint8_t *bytes = paint_for_fill(arguments, index);
        if (!bytes)
            continue;
        free(contents.remembered[index]);
        contents.remembered[index] = bytes;
        if (!write_subresource(execution, arguments->selection.texture->com, index, bytes))
            return;
    }
}

static const struct step_type fill_step = {
    .verb = "fill",
    .about = "Writes a pattern into all subresources, or the chosen mips and slices, and remembers it.",
    .fields =
        (const struct field[]){
            SELECTION_FIELDS("fill"),
            {"with", MEMBER(struct arguments, pattern.kind), .required = true, .kind = FIELD_WORD,
             .constants = &pattern_names},
            {"from", MEMBER(struct arguments, pattern.from), FIELD_REAL,
             .count_at = MEMBER(struct arguments, has_from)},
            {"to", MEMBER(struct arguments, pattern.to), FIELD_REAL,
             .count_at = MEMBER(struct arguments, has_to)},
            {"block", MEMBER(struct arguments, pattern.block), .default_value = 1, .min = 1,
             .max = D3D11_REQ_TEXTURE2D_U_OR_V_DIMENSION},
            {"seed", MEMBER(struct arguments, pattern.seed), FIELD_NUMBER, .default_value = 0},
            {"color", MEMBER(struct arguments, pattern.color), FIELD_LIST, .min = CHANNEL_COUNT,
             .count_at = MEMBER(struct arguments, color_count),
             .element = &(const struct field){ELEMENT(double), .kind = FIELD_REAL}},
            {0},
        },
    .arguments_size = sizeof(struct arguments),
    .validate = validate_fill,
    .run = run_fill,
};

static void run_remember(struct execution *execution, const void *selection)
{
    struct contents contents;
    if (!contents_read(execution, selection, &contents))
        return;
    for (UINT index = 0; index < subresource_count(contents.description); index++) {
        if (is_selected(&contents, index)) {
            free(contents.remembered[index]);
            contents.remembered[index] = contents.present.subresources[index];
            contents.present.subresources[index] = NULL;
        }
    }
    free_texture_bytes(&contents.present);
}

static const struct step_type remember_step = {
    .verb = "remember",
    .about = "Reads a texture back, so that later checks compare it with what it holds now.",
    .fields = (const struct field[]){SELECTION_FIELDS("remember"), {0}},
    .arguments_size = sizeof(struct selection),
    .run = run_remember,
};

const struct step_type *const fill_steps[] = {&fill_step, &remember_step, NULL};
