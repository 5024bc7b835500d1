/* The steps that put values into samples, and judge what a resolve made of them. */
#include "runner/base/memory.h"
#include "runner/execute/contents/contents.h"
#include "runner/execute/drawing/draw_step.h"
#include "runner/execute/drawing/mesh.h"
#include "runner/execute/msaa/coverage.h"
#include "runner/execute/msaa/quality.h"
#include "runner/execute/steps.h"
#include "runner/judge/resolve_oracle.h"

#include <stdlib.h>

enum {
    MAX_NOISE_SIZE = 128
};

struct noise_arguments {
    struct object *into;
    uint32_t seed;
};

static bool draw_sample(struct execution *execution, const struct image *samples, UINT sample)
{
    struct mesh mesh = {0};
    for (UINT y = 0; y < samples->height; y++)
        for (UINT x = 0; x < samples->width; x++) {
            double color[CHANNEL_COUNT];
            texel_decode(samples->format, image_texel(samples, x, y, sample), color);
            for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++)
                mesh.value[channel] = (float)color[channel];
            /* Two of 16 samples lie on the pixel's border, so the box is moved by half a grid step. */
            const float left = (float)x - 0.5f / SAMPLE_GRID, top = (float)y - 0.5f / SAMPLE_GRID;
            mesh_add_box(&mesh, (struct box){left, top, left + 1, top + 1});
        }
    set_sample_mask(execution, 1u << sample);
    return mesh_draw(execution, &mesh, BUILTIN_PAINT_COLOR);
}

static void draw_noise(struct execution *execution, const void *untyped)
{
    const struct noise_arguments *arguments = untyped;
    struct target_record *target = target_record(arguments->into);
    const struct dc_resource_facts *texture = &resource_record(target->resource)->description;
    const UINT count = texture->samples.Count;
    if (!is_drawable(target->format) || count < 2 || count > MAX_SAMPLES || texture->width > MAX_NOISE_SIZE ||
        texture->height > MAX_NOISE_SIZE) {
        execution_reject(
            execution,
            "noise is drawn into a multisampled view of at most %dx%d, in a format that can be resolved",
            MAX_NOISE_SIZE, MAX_NOISE_SIZE);
        return;
    }

    free(target->samples.bytes);
    target->samples =
        sample_noise(dc_format(target->format), texture->width, texture->height, count, arguments->seed);
    bool drawn = start_drawing_into(execution, arguments->into->com, texture->width, texture->height);
    for (UINT sample = 0; drawn && sample < count; sample++)
        drawn = draw_sample(execution, &target->samples, sample);
    set_sample_mask(execution, D3D11_DEFAULT_SAMPLE_MASK);
}

static const struct step_type draw_noise_step = {
    DRAW_STEP("noise"),
    .about = "Gives each sample of a view a colour of its own, and remembers them. It replaces all bindings.",
    .fields =
        (const struct field[]){
            {NAMED(struct noise_arguments, into), .kind = FIELD_OBJECT, .object_kind = &render_target_kind,
             .required = true},
            {NAMED(struct noise_arguments, seed)},
            {0},
        },
    .arguments_size = sizeof(struct noise_arguments),
    .run = draw_noise,
};

struct mean_arguments {
    struct selection selection;
    struct object *of;
};

/* Returns false once it has reported something, so that further subresources are not checked. */
static bool check_subresource(const struct contents *contents, struct image samples, UINT index)
{
    const struct image resolved = present_image(contents, index);
    if (!samples.bytes || samples.width != resolved.width || samples.height != resolved.height ||
        samples.format->family != resolved.format->family || !is_drawable(resolved.format->id)) {
        execution_reject(contents->execution,
                         "a mean needs noise of the same size and format family to have been "
                         "drawn, and a typed \"format\" that can be resolved");
        return false;
    }
    samples.format = resolved.format;
    struct wrong_texel wrong;
    if (!find_wrong_mean(&samples, &resolved, &wrong))
        return true;
    const struct image ideal = resolve_ideally(&samples);
    report_texel_mismatch(contents,
                          &(struct texel_mismatch){.cause = "a resolved texel is not the mean of its samples",
                                                   .reason = "the mean of its samples",
                                                   .index = index,
                                                   .wrong = wrong,
                                                   .expected = &ideal});
    free(ideal.bytes);
    return false;
}

static void check_mean(struct execution *execution, const void *untyped)
{
    const struct mean_arguments *arguments = untyped;
    struct contents contents;
    if (!contents_read(execution, &arguments->selection, &contents))
        return;
    for (UINT index = 0; index < subresource_count(contents.description); index++)
        if (is_selected(&contents, index) &&
            !check_subresource(&contents, target_record(arguments->of)->samples, index))
            break;
    free_texture_bytes(&contents.present);
}

static const struct step_type mean_step = {
    CHECK_STEP("mean"),
    .about = "Each texel is the mean of the noise that was drawn into the view `of`, with its bits read as "
             "`format`.",
    .fields =
        (const struct field[]){
            SELECTION_FIELDS("check"),
            {NAMED(struct mean_arguments, of), .kind = FIELD_OBJECT, .object_kind = &render_target_kind,
             .required = true},
            {0},
        },
    .arguments_size = sizeof(struct mean_arguments),
    .run = check_mean,
};

const struct step_type *const resolve_steps[] = {&draw_noise_step, &mean_step, NULL};
