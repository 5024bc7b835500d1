#include "runner/judge/sampling/lookup_list.h"

#include "runner/judge/sampling/cube.h"
#include "runner/judge/sampling/random.h"

const struct dc_constants instruction_names = {
    "",
    (const struct dc_constant[]){
        {"Sample", INSTRUCTION_SAMPLE},
        {"SampleBias", INSTRUCTION_SAMPLE_BIAS},
        {"SampleLevel", INSTRUCTION_SAMPLE_LEVEL},
        {"SampleGrad", INSTRUCTION_SAMPLE_GRAD},
        {"Load", INSTRUCTION_LOAD},
        {"GetDimensions", INSTRUCTION_GET_DIMENSIONS},
        {"SampleCmp", INSTRUCTION_SAMPLE_CMP},
        {"SampleCmpLevelZero", INSTRUCTION_SAMPLE_CMP_LEVEL_ZERO},
        {"GatherCmp", INSTRUCTION_GATHER_CMP},
        {"GatherRed", INSTRUCTION_GATHER_RED},
        {"GatherGreen", INSTRUCTION_GATHER_GREEN},
        {"GatherBlue", INSTRUCTION_GATHER_BLUE},
        {"GatherAlpha", INSTRUCTION_GATHER_ALPHA},
        {0},
    },
};

/* A step of 0 allows every value. */
struct steps {
    double from, to, step;
};

struct maker {
    const struct sampled_view *view;
    const struct lookup_group *group;
    uint64_t *random;
};

static double pick(const struct maker *maker, enum operand operand, struct steps steps)
{
    const struct operand_range *given = &maker->group->operands[operand];
    if (given->count)
        steps = (struct steps){given->numbers[0], given->numbers[given->count > 1],
                               given->count > 2 ? given->numbers[2] : 0};
    const double share = random_share(maker->random), span = steps.to - steps.from;
    /* Decimal steps are not exact, and must still reach the end. */
    return steps.from +
           (steps.step > 0 ? steps.step * floor(share * floor(span / steps.step + 1.000001)) : share * span);
}

/* Rounded, so that right angles are exact and every C library gives the same. */
static double cosine(double degrees)
{
    return round(cos(degrees * acos(-1) / 180) * 0x1p16) * 0x1p-16;
}

/* Two perpendicular gradients in normalised coordinates, in either order. */
static void make_gradients(const struct maker *maker, double lod, double gradients[2][AXIS_COUNT])
{
    const struct sampled_view *view = maker->view;
    const double length = (float)exp2(lod),
                 ratio = fmax(pick(maker, OPERAND_ANISOTROPY, (struct steps){1, 1, 0}), 1);
    const double angle = pick(maker, OPERAND_ANGLE, (struct steps){0, 270, 90});
    const unsigned axes = view_axes(view), longer = random_index(maker->random, 2);
    const unsigned first = axes == 3 ? random_index(maker->random, axes) : 0, second = (first + 1) % axes;
    gradients[longer][second] = length * cosine(angle - 90);
    gradients[!longer][second] = length / ratio * cosine(angle);
    if (axes > 1) {
        gradients[longer][first] = length * cosine(angle);
        gradients[!longer][first] = length / ratio * cosine(angle + 90);
    } else {
        gradients[longer][0] = angle < 180 ? length : -length;
        gradients[!longer][0] = 0;
    }
    for (unsigned axis = 0; axis < axes; axis++) {
        gradients[0][axis] /= mip_extent(view, view->first_mip, axis);
        gradients[1][axis] /= mip_extent(view, view->first_mip, axis);
    }
}

/* Turns a position and gradients within a face into vectors of a length that the driver must divide out. */
static void move_to_cube(const struct maker *maker, double position[AXIS_COUNT],
                         double gradients[2][AXIS_COUNT])
{
    const double picked = pick(maker, OPERAND_FACE, (struct steps){0, CUBE_FACE_COUNT - 1, 1});
    const unsigned face = (unsigned)fabs(picked) % CUBE_FACE_COUNT;
    const double major = 0.5 + random_index(maker->random, 8) / 4.0;
    from_face(face, (struct face_vector){(2 * position[0] - 1) * major, (2 * position[1] - 1) * major, major},
              position);
    for (size_t i = 0; i < 2; i++)
        from_face(face, (struct face_vector){2 * gradients[i][0] * major, 2 * gradients[i][1] * major, 0},
                  gradients[i]);
}

static struct lookup make_lookup(const struct maker *maker, enum instruction instruction)
{
    const struct sampled_view *view = maker->view;
    struct lookup lookup = {.instruction = (float)instruction};
    double lod = uses_sampler(instruction)
                     ? pick(maker, OPERAND_LOD, (struct steps){-1, view->mip_count, 0})
                     : floor(pick(maker, OPERAND_LOD, (struct steps){0, view->mip_count - 1, 1}));
    double position[AXIS_COUNT] = {0}, gradients[2][AXIS_COUNT] = {{0}};
    for (unsigned axis = 0; axis < view_axes(view) && instruction != INSTRUCTION_GET_DIMENSIONS; axis++) {
        position[axis] = pick(maker, OPERAND_U + axis, (struct steps){0, 1, 0});
        if (instruction == INSTRUCTION_LOAD)
            position[axis] =
                floor(position[axis] * mip_extent(view, view->first_mip + (UINT)fmax(lod, 0), axis));
        if (!view_is_cube(view))
            lookup.offset[axis] = (float)floor(pick(maker, OPERAND_OFFSET_U + axis, (struct steps){0}));
    }
    if (view_is_array(view)) {
        const double slice = pick(maker, OPERAND_SLICE, (struct steps){0, view_array_size(view) - 1, 1});
        lookup.slice = (float)(uses_sampler(instruction) ? slice : floor(slice));
    }
    if (compares(instruction))
        lookup.reference = (float)pick(maker, OPERAND_REFERENCE, (struct steps){0, 1, 0});
    if (uses_gradients(instruction)) {
        make_gradients(maker, fmin(lod, 64), gradients);
        lod =
            instruction == INSTRUCTION_SAMPLE_BIAS ? pick(maker, OPERAND_BIAS, (struct steps){-2, 2, 0}) : 0;
    }
    if (view_is_cube(view) && uses_sampler(instruction))
        move_to_cube(maker, position, gradients);

    lookup.lod = instruction < INSTRUCTION_SAMPLE_CMP ? (float)lod : 0;
    for (unsigned axis = 0; axis < AXIS_COUNT; axis++) {
        /* Adding zero drops the sign of -0. */
        lookup.position[axis] = (float)(position[axis] + 0.0);
        lookup.ddx[axis] = (float)(gradients[0][axis] + 0.0);
        lookup.ddy[axis] = (float)(gradients[1][axis] + 0.0);
    }
    return lookup;
}

size_t lookup_count(const struct sampled_view *view, const struct lookup_group *group)
{
    if (!group->every_texel)
        return group->count;
    size_t count = 0;
    for (UINT mip = 0; mip < view->mip_count; mip++)
        count += mip_texel_count(view, view->first_mip + mip) * view->slice_count;
    return count;
}

static void load_every_texel(const struct sampled_view *view, struct lookup *next)
{
    for (UINT slice = 0; slice < view->slice_count; slice++) {
        for (UINT mip = 0; mip < view->mip_count; mip++) {
            for (size_t i = 0; i < mip_texel_count(view, view->first_mip + mip); i++) {
                const struct texel_address texel = nth_texel(view, view->first_mip + mip, slice, i);
                *next++ = (struct lookup){{(float)texel.at[0], (float)texel.at[1], (float)texel.at[2]},
                                          (float)slice,
                                          .lod = (float)mip,
                                          .instruction = INSTRUCTION_LOAD};
            }
        }
    }
}

void make_lookups(const struct sampled_view *view, const struct lookup_group *group, uint64_t *random,
                  struct lookup *lookups)
{
    if (group->every_texel) {
        load_every_texel(view, lookups);
        return;
    }
    const struct maker maker = {view, group, random};
    for (uint32_t i = 0; i < group->count; i++)
        lookups[i] = make_lookup(&maker, group->instructions[i % group->instruction_count]);
}
