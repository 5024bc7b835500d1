#include "runner/judge/sampling/cube.h"

/* The directions of each face's u, v and major axis. */
static const double face_axes[CUBE_FACE_COUNT][3][AXIS_COUNT] = {
    {{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}, {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},
    {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},   {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
    {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},  {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
};

unsigned cube_face_of(const double direction[AXIS_COUNT])
{
    /* In a tie, Z comes before Y and Y before X. */
    unsigned major = 0;
    for (unsigned axis = 1; axis < AXIS_COUNT; axis++)
        if (fabs(direction[axis]) >= fabs(direction[major]))
            major = axis;
    return 2 * major + (direction[major] < 0);
}

static double dot(const double a[AXIS_COUNT], const double b[AXIS_COUNT])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

struct face_vector to_face(unsigned face, const double vector[AXIS_COUNT])
{
    return (struct face_vector){dot(face_axes[face][0], vector), dot(face_axes[face][1], vector),
                                dot(face_axes[face][2], vector)};
}

void from_face(unsigned face, struct face_vector vector, double result[AXIS_COUNT])
{
    for (unsigned axis = 0; axis < AXIS_COUNT; axis++)
        result[axis] = vector.u * face_axes[face][0][axis] + vector.v * face_axes[face][1][axis] +
                       vector.major * face_axes[face][2][axis];
}

/* The direction of the texel's centre passes through the texel that adjoins it on the next face. */
void cross_cube_edge(UINT size, unsigned *face, int at[2])
{
    double direction[AXIS_COUNT];
    from_face(*face, (struct face_vector){2.0 * at[0] + 1 - size, 2.0 * at[1] + 1 - size, size}, direction);
    *face = cube_face_of(direction);
    const struct face_vector next = to_face(*face, direction);
    at[0] = (int)((next.u / next.major + 1) / 2 * size);
    at[1] = (int)((next.v / next.major + 1) / 2 * size);
}
