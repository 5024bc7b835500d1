/* The steps that judge or report where samples lie. */
#include "runner/base/text.h"
#include "runner/execute/contents/transfer.h"
#include "runner/execute/drawing/mesh.h"
#include "runner/execute/msaa/coverage.h"
#include "runner/execute/msaa/quality.h"
#include "runner/execute/resources/objects.h"
#include "runner/execute/steps.h"
#include "runner/judge/texel.h"

#include <math.h>
#include <stdlib.h>

struct arguments {
    struct object *check;
    DXGI_FORMAT Format;
    enum isolation by;
    struct sample_position positions[MAX_SAMPLES];
    UINT count;
};

static const struct field one_position = {ELEMENT(struct sample_position), .kind = FIELD_LIST, .min = 2,
                                          .element =
                                              &(const struct field){ELEMENT(double), .kind = FIELD_REAL}};

static const struct dc_constants isolations = {
    .prefix = "",
    .items = (const struct dc_constant[]){{"mask", BY_MASK}, {"load", BY_LOAD}, {0}},
};

/* clang-format off */
#define TEXTURE {NAMED(struct arguments, check), .kind = FIELD_OBJECT, .object_kind = &texture_kind, .required = true}
#define POSITIONS(key) \
    {.name = (key), .at = MEMBER(struct arguments, positions), .kind = FIELD_LIST, .element = &one_position, \
     .required = true, .min = 1, .count_at = MEMBER(struct arguments, count)}
/* clang-format on */

static struct sheet sheet_of(struct execution *execution, const struct arguments *arguments)
{
    return (struct sheet){execution, arguments->check->com, &resource_record(arguments->check)->description,
                          arguments->by};
}

static bool lists_each_sample(struct execution *execution, const struct arguments *arguments)
{
    const UINT samples = resource_record(arguments->check)->description.samples.Count;
    if (samples != arguments->count)
        execution_reject(execution, "the step lists %u positions for %u samples", arguments->count, samples);
    return samples == arguments->count;
}

static void judge_positions(struct execution *execution, const char *cause,
                            const struct sample_position *pattern, const struct located_sample *samples,
                            UINT count)
{
    if (is_pattern_of(pattern, samples, count))
        return;
    struct located_sample wanted[MAX_SAMPLES];
    struct sample_position measured[MAX_SAMPLES];
    for (UINT i = 0; i < count; i++) {
        wanted[i] = (struct located_sample){pattern[i], true};
        measured[i] = samples[i].position;
    }
    char *expected = describe_samples(wanted, count), *actual = describe_samples(samples, count);
    execution_diverged(execution,
                       &(struct mismatch){.cause = cause,
                                          .expected = expected,
                                          .actual = actual,
                                          .evidence = evidence_of_positions(pattern, measured, count)});
    free(actual);
    free(expected);
}

static void check_sampled_at(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    const struct sheet sheet = sheet_of(execution, arguments);
    struct located_sample samples[MAX_SAMPLES];
    if (lists_each_sample(execution, arguments) && measure_positions(&sheet, samples))
        judge_positions(execution, "coverage shows samples in other positions", arguments->positions, samples,
                        arguments->count);
}

static const struct step_type sampled_at_step = {
    CHECK_STEP("sampled-at"),
    .about = "Coverage shows each sample of a 128x128 render target at its one of `positions`: [x, y] in "
             "sixteenths "
             "of a pixel from the centre. It overwrites the texture and all bindings.",
    .fields =
        (const struct field[]){TEXTURE,
                               POSITIONS("positions"),
                               {NAMED(struct arguments, by), .kind = FIELD_WORD, .constants = &isolations},
                               {0}},
    .arguments_size = sizeof(struct arguments),
    .run = check_sampled_at,
};

static void judge_edges(struct execution *execution, const struct located_sample *samples, UINT count,
                        const bool *covered)
{
    struct text wrong = {0};
    for (unsigned edge = 0; edge < EDGE_PROBES; edge++) {
        unsigned wrong_samples = 0;
        for (UINT sample = 0; sample < count; sample++)
            if (samples[sample].on_grid && covered[sample * EDGE_PROBES + edge] != probe_edges[edge].covers)
                wrong_samples++;
        if (wrong_samples)
            text_format(&wrong, "%sthe %s edge %s %u of %u samples", wrong.length ? "; " : "",
                        probe_edges[edge].name, probe_edges[edge].covers ? "misses" : "covers", wrong_samples,
                        count);
    }
    if (wrong.length)
        execution_diverged(execution,
                           &(struct mismatch){.cause = "a sample on an edge is given to the wrong side",
                                              .expected = "top and left edges cover, and no others",
                                              .actual = wrong.chars});
    free(wrong.chars);
}

/* The edges go through the measured positions, so that a wrong pattern does not fail this rule too. */
static void check_top_left(struct execution *execution, const void *untyped)
{
    const struct sheet sheet = sheet_of(execution, untyped);
    const UINT count = sheet.description->samples.Count;
    struct located_sample samples[MAX_SAMPLES];
    if (!measure_positions(&sheet, samples))
        return;

    struct probe probes[MAX_SAMPLES * EDGE_PROBES] = {0};
    bool found_any = false;
    for (UINT sample = 0; sample < count; sample++) {
        found_any |= samples[sample].on_grid;
        for (unsigned edge = 0; samples[sample].on_grid && edge < EDGE_PROBES; edge++)
            probes[sample * EDGE_PROBES + edge] = edge_probe(&probe_edges[edge], samples[sample].position);
    }
    bool covered[COUNT_OF(probes)];
    if (!found_any)
        execution_skip(execution, "no sample was found on the 1/16 grid, so no edge can be laid through one");
    else if (measure_coverage(&sheet, probes, EDGE_PROBES, covered))
        judge_edges(execution, samples, count, covered);
}

static const struct step_type top_left_step = {
    CHECK_STEP("filled-top-left"),
    .about = "Of eight edges through each sample of a 128x128 render target, just the top and left ones "
             "cover it. It "
             "overwrites the texture and all bindings.",
    .fields = (const struct field[]){TEXTURE, {0}},
    .arguments_size = sizeof(struct arguments),
    .run = check_top_left,
};

static bool note_pattern(struct execution *execution, const struct arguments *arguments, UINT quality)
{
    const struct dc_resource_facts description =
        dc_texture2d_facts(&(D3D11_TEXTURE2D_DESC){SHEET_SIZE,
                                                   SHEET_SIZE,
                                                   .MipLevels = 1,
                                                   .ArraySize = 1,
                                                   arguments->Format,
                                                   {arguments->count, quality},
                                                   .BindFlags = D3D11_BIND_RENDER_TARGET});
    struct sheet sheet = {execution, NULL, &description, BY_MASK};
    struct located_sample samples[MAX_SAMPLES];
    const HRESULT result =
        create_texture(execution_device(execution)->d3d11, &description, NULL, &sheet.texture);
    const bool measured =
        execution_relies_on(execution, "CreateTexture2D", result) && measure_positions(&sheet, samples);
    dc_release(sheet.texture);
    if (!measured)
        return false;

    char *key = format_string("%ux quality %u", arguments->count, quality);
    char *positions = describe_samples(samples, arguments->count);
    if (is_pattern_of(arguments->positions, samples, arguments->count))
        execution_note(execution, key, "the standard pattern");
    else
        execution_note(execution, key, "not the standard pattern: %s", positions);
    free(positions);
    free(key);
    return true;
}

static void measure_vendor_patterns(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    const UINT levels = quality_levels(execution, arguments->Format, arguments->count);
    if (!levels)
        execution_skip(execution, "this device lacks %u samples of the case's format", arguments->count);
    for (UINT quality = 0; quality < levels && quality < MAX_QUALITIES; quality++)
        if (!note_pattern(execution, arguments, quality))
            return;
}

static const struct step_type vendor_patterns_step = {
    .verb = "measure",
    .selector = "measure",
    .name = "vendor-patterns",
    .about = "Notes, without judging, where each quality level has its samples, and whether that is "
             "`standard`. The "
             "length of that list is the sample count.",
    .fields =
        (const struct field[]){{NAMED(struct arguments, Format), .kind = FIELD_FORMAT, .required = true},
                               POSITIONS("standard"),
                               {0}},
    .arguments_size = sizeof(struct arguments),
    .run = measure_vendor_patterns,
};

/* One pixel for each index, with one more for an index past the count and one for an empty slot. */
static bool draw_reported_positions(struct execution *execution, const struct arguments *arguments,
                                    const struct canvas *canvas)
{
    const UINT count = arguments->count;
    if (!start_drawing_into(execution, canvas->view, count + 2, 1))
        return false;
    struct mesh mesh = {0};
    mesh_add_box(&mesh, (struct box){(float)count + 1, 0, (float)count + 2, 1});
    if (!mesh_draw(execution, &mesh, BUILTIN_PAINT_SAMPLE_POSITION) ||
        !bind_samples(execution, arguments->check->com))
        return false;
    for (UINT index = 0; index <= count; index++) {
        mesh.value[0] = (float)index;
        mesh_add_box(&mesh, (struct box){(float)index, 0, (float)index + 1, 1});
    }
    return mesh_draw(execution, &mesh, BUILTIN_PAINT_SAMPLE_POSITION);
}

static void judge_reported_positions(struct execution *execution, const struct arguments *arguments,
                                     const struct image *image)
{
    struct located_sample reported[MAX_SAMPLES + 2];
    for (UINT i = 0; i < image->width; i++) {
        double color[CHANNEL_COUNT];
        texel_decode(image->format, image_texel(image, i, 0, 0), color);
        /* The shader writes 1 to alpha, which tells (0,0) from a pixel that was never drawn. */
        const double scale = color[CHANNEL_ALPHA] == 1 ? SAMPLE_GRID : NAN;
        reported[i] = (struct located_sample){{color[0] * scale, color[1] * scale}, true};
    }
    const UINT count = arguments->count;
    const struct sample_position zero = {0, 0};
    judge_positions(execution, "GetSamplePosition gives other positions", arguments->positions, reported,
                    count);
    judge_positions(execution, "GetSamplePosition is not zero past the last sample", &zero, &reported[count],
                    1);
    judge_positions(execution, "GetSamplePosition is not zero for an empty slot", &zero, &reported[count + 1],
                    1);
}

static void check_reported_at(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    const DXGI_FORMAT format = DXGI_FORMAT_R32G32B32A32_FLOAT;
    const UINT width = arguments->count + 2;
    struct canvas canvas = {0};
    struct texture_bytes bytes;
    if (lists_each_sample(execution, arguments) && make_canvas(execution, format, width, 1, &canvas) &&
        draw_reported_positions(execution, arguments, &canvas) &&
        read_texture(execution, canvas.texture, &bytes)) {
        judge_reported_positions(execution, arguments,
                                 &(struct image){dc_format(format), width, 1, 1, bytes.subresources[0]});
        free_texture_bytes(&bytes);
    }
    dc_release(canvas.view);
    dc_release(canvas.texture);
}

static const struct step_type reported_at_step = {
    CHECK_STEP("reported-at"),
    .about =
        "GetSamplePosition in a shader gives `positions`, and zero past the last and for an empty slot. It "
        "overwrites all bindings.",
    .fields = (const struct field[]){TEXTURE, POSITIONS("positions"), {0}},
    .arguments_size = sizeof(struct arguments),
    .run = check_reported_at,
};

const struct step_type *const position_steps[] = {&sampled_at_step, &top_left_step, &vendor_patterns_step,
                                                  &reported_at_step, NULL};
