#include "runner/execute/probe/probe.h"

#include "runner/execute/steps.h"
#include "runner/judge/sampling/writes.h"

#include <stdlib.h>

bool plan_probe(const struct step *step, struct probe *probe, struct error *error)
{
    *probe = (struct probe){.type = (const struct probe_type *)step->type, .arguments = step->arguments};
    return probe->type->plan(probe, error);
}

void probe_free(struct probe *probe)
{
    free(probe->inputs);
    free_texture_bytes(&probe->texels);
    sampling_free(&probe->sampling);
}

void add_probe_number(struct text *text, double number)
{
    if (is_nan(number))
        text_add(text, "NaN");
    else if (fabs(number) == INFINITY)
        text_add(text, number < 0 ? "-infinity" : "infinity");
    else
        text_format(text, "%.*g", number == floor(number) ? 10 : 8, number);
}

static void report(struct execution *execution, struct probe *probe, UINT index, UINT wrong_count,
                   const struct image *expected_image, const struct image *results)
{
    double result[CHANNEL_COUNT];
    for (unsigned i = 0; i < CHANNEL_COUNT; i++)
        result[i] = stored_number(probe->format, results->bytes + index * texel_size(probe->format), i);
    const struct color_range accepted = probe->type->accept(probe, index);
    unsigned channel = 0;
    while (channel < CHANNEL_ALPHA && range_holds(accepted.channels[channel], result[channel]))
        channel++;

    struct text input = {0}, expected = {0}, actual = {0};
    add_probe_number(&expected, accepted.channels[channel].min);
    if (accepted.channels[channel].max > accepted.channels[channel].min) {
        text_add(&expected, " to ");
        add_probe_number(&expected, accepted.channels[channel].max);
    }
    text_format(&expected, " in %c", "xyzw"[channel]);
    for (unsigned i = 0; i < CHANNEL_COUNT; i++) {
        text_add(&actual, i ? ", " : "(");
        add_probe_number(&actual, result[i]);
    }
    text_add(&actual, ")");
    probe->type->describe(probe, index, result, &input, &expected, &actual);
    text_format(&expected, ", for %s", input.chars);
    text_format(&actual, "; %u of %u results are wrong", wrong_count, probe->count);
    execution_diverged(execution, &(struct mismatch){.cause = probe->type->cause,
                                                     .expected = expected.chars,
                                                     .actual = actual.chars,
                                                     .expected_image = expected_image,
                                                     .actual_image = results});
    free(actual.chars);
    free(expected.chars);
    free(input.chars);
}

/* Gives each wrong channel of a texel an accepted value, and returns whether there was one. */
static bool correct_texel(const struct dc_format *format, const struct color_range *accepted, uint8_t *texel)
{
    bool was_wrong = false;
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++) {
        const struct interval range = accepted->channels[channel];
        if (range_holds(range, stored_number(format, texel, channel)))
            continue;
        was_wrong = true;
        const double middle = (range.min + range.max) / 2;
        texel_set_value(format, texel, channel,
                        format->type == DC_TYPE_FLOAT ? middle : value_of_ulps(format, channel, middle));
    }
    return was_wrong;
}

static void judge(struct execution *execution, struct probe *probe, const struct image *results)
{
    const struct image expected = image_make(results->format, results->width, results->height, 1);
    memcpy(expected.bytes, results->bytes, image_size(results));
    UINT first_wrong = 0, wrong_count = 0;
    for (UINT i = 0; i < probe->count; i++) {
        const struct color_range accepted = probe->type->accept(probe, i);
        if (correct_texel(probe->format, &accepted, expected.bytes + i * texel_size(probe->format)) &&
            !wrong_count++)
            first_wrong = i;
    }
    if (wrong_count)
        report(execution, probe, first_wrong, wrong_count, &expected, results);
    free(expected.bytes);
}

void run_probe(struct execution *execution, const void *arguments)
{
    (void)arguments;
    struct probe probe;
    struct error error;
    struct texture_bytes results;
    if (!plan_probe(execution_step(execution), &probe, &error)) {
        execution_reject(execution, "%s", error.message);
    } else if (submit_probe(execution, &probe, &results)) {
        judge(execution, &probe,
              &(struct image){probe.format, PROBE_WIDTH, probe_rows(&probe), 1, results.subresources[0]});
        free_texture_bytes(&results);
    }
    probe_free(&probe);
}

const struct step_type *const probe_steps[] = {&lookup_probe.step, &write_probe.step, &input_probe.step,
                                               NULL};
