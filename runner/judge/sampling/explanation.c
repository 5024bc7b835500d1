#include "runner/judge/sampling/explanation.h"

#include "runner/base/memory.h"
#include "runner/base/text.h"
#include "runner/judge/sampling/lod.h"
#include "runner/judge/sampling/lookup_list.h"

#include <stdlib.h>

static void add_vector(struct text *text, const char *name, const float *vector, unsigned count)
{
    text_format(text, "%s (", name);
    for (unsigned i = 0; i < count; i++)
        text_format(text, "%s%.9g", i ? ", " : "", vector[i]);
    text_add(text, ")");
}

char *describe_lookup(const struct sampled_view *view, const struct lookup *lookup)
{
    const enum instruction instruction = instruction_of(lookup);
    const unsigned count = view_is_cube(view) ? AXIS_COUNT : view_axes(view);
    struct text text = {0};
    text_add(&text, dc_constant_name(&instruction_names, instruction));
    if (instruction == INSTRUCTION_GET_DIMENSIONS) {
        text_format(&text, " of mip %g", lookup->lod);
        return text_take(&text);
    }
    add_vector(&text, " at", lookup->position, count);
    if (view_is_array(view))
        text_format(&text, ", slice %.9g", lookup->slice);
    if (uses_gradients(instruction)) {
        add_vector(&text, ", ddx", lookup->ddx, count);
        add_vector(&text, ", ddy", lookup->ddy, count);
    }
    if (instruction == INSTRUCTION_SAMPLE_BIAS || instruction == INSTRUCTION_SAMPLE_LEVEL)
        text_format(&text, ", %s %.9g", instruction == INSTRUCTION_SAMPLE_BIAS ? "bias" : "LOD", lookup->lod);
    if (instruction == INSTRUCTION_LOAD && view->dimension != D3D11_SRV_DIMENSION_BUFFER)
        text_format(&text, ", mip %g", lookup->lod);
    if (compares(instruction))
        text_format(&text, ", reference %.9g", lookup->reference);
    if (lookup->offset[0] != 0 || lookup->offset[1] != 0 || lookup->offset[2] != 0)
        add_vector(&text, ", offset", lookup->offset, count);
    return text_take(&text);
}

static bool filters(const struct sampling *sampling, const struct lookup *lookup)
{
    return sampling->view.format && uses_sampler(instruction_of(lookup)) && !gathers(instruction_of(lookup));
}

/* `lod` counts from the resource's first mip. */
static char *describe_mips(struct interval lod, bool blends)
{
    const double first = blends ? floor(lod.min) : floor(lod.min + 0.5);
    const double last = blends ? ceil(lod.max) : floor(lod.max + 0.5);
    if (first == last)
        return format_string("mip %g of the resource", first);
    if (!blends)
        return format_string("one of mips %g to %g of the resource", first, last);
    if (lod.min == lod.max)
        return format_string("a blend of mips %g to %g of the resource, at LOD %.3f", first, last, lod.min);
    return format_string("a blend of mips %g to %g of the resource, at LOD %.3f to %.3f", first, last,
                         lod.min, lod.max);
}

char *describe_accepted_mips(const struct sampling *sampling, const struct lookup *lookup)
{
    const struct sampled_view *view = &sampling->view;
    const double first = view->first_mip, last = first + view->mip_count - 1;
    if (!filters(sampling, lookup) || view->mip_levels == 1 || view->min_lod > last)
        return NULL;
    const struct interval lod = accepted_lod(view, &sampling->sampler, lookup);
    return describe_mips(
        (struct interval){fmin(first + fmax(lod.min, 0), last), fmin(first + fmax(lod.max, 0), last)},
        sampling->sampler.Filter >> D3D11_MIP_FILTER_SHIFT & 1);
}

/* Names the one texel, or the one flat subresource, that has the colour. */
static char *find_like_texel(const struct sampled_view *view, const double color[CHANNEL_COUNT])
{
    struct texel_address found = {0};
    size_t matches = 0;
    for (UINT index = 0; index < view->mip_levels * view->array_size; index++) {
        const UINT mip = index % view->mip_levels;
        for (size_t i = 0; i < mip_texel_count(view, mip); i++) {
            const struct texel_address address = nth_texel(view, mip, index / view->mip_levels, i);
            const struct color_range texel = read_texel(view, address);
            if (!color_range_holds(&texel, color))
                continue;
            if (matches++ && (found.mip != address.mip || found.slice != address.slice))
                return NULL;
            found = address;
        }
    }
    if (matches == mip_texel_count(view, found.mip))
        return format_string("mip %u, slice %u of the resource", found.mip, found.slice);
    return matches != 1 ? NULL
                        : format_string("texel (%u, %u, %u) of mip %u, slice %u of the resource", found.at[0],
                                        found.at[1], found.at[2], found.mip, found.slice);
}

/* Tries every LOD of the whole resource, and names those that fit if they lie together. */
static char *find_like_lod(const struct sampling *sampling, const struct lookup *lookup,
                           const double color[CHANNEL_COUNT])
{
    enum {
        STEPS_PER_MIP = 64
    };
    struct sampling whole = {sampling->view, sampling->sampler, NULL};
    whole.view.first_mip = 0;
    whole.view.mip_count = whole.view.mip_levels;
    whole.sampler.Filter |= 1 << D3D11_MIP_FILTER_SHIFT;
    struct interval fitting = {INFINITY, -INFINITY};
    for (UINT step = 0; step < (whole.view.mip_levels - 1) * STEPS_PER_MIP; step++) {
        const struct interval lod = {(double)step / STEPS_PER_MIP, (step + 1.0) / STEPS_PER_MIP};
        const struct color_range result = filter_at_lod(&whole, lookup, lod);
        if (color_range_holds(&result, color))
            fitting = (struct interval){fmin(fitting.min, lod.min), lod.max};
    }
    sampling_free(&whole);
    return fitting.min < fitting.max && fitting.max - fitting.min <= 0.25 ? describe_mips(fitting, true)
                                                                          : NULL;
}

char *describe_likeness(const struct sampling *sampling, const struct lookup *lookup,
                        const double result[CHANNEL_COUNT])
{
    const struct sampled_view *view = &sampling->view;
    const enum instruction instruction = instruction_of(lookup);
    if (!view->format || instruction >= INSTRUCTION_GET_DIMENSIONS)
        return NULL;
    char *likeness = find_like_texel(view, result);
    const struct color_range outside = out_of_bounds_color(view->format);
    const struct color_range border = border_color(view->format, sampling->sampler.BorderColor);
    if (!likeness && color_range_holds(&outside, result))
        return copy_string("a read out of bounds");
    if (!likeness && color_range_holds(&(struct color_range){0}, result))
        return copy_string("a read from an empty slot");
    if (!likeness && filters(sampling, lookup))
        return color_range_holds(&border, result) ? copy_string("the border colour")
                                                  : find_like_lod(sampling, lookup, result);
    return likeness;
}
