/* The faces of a cube, in the order +X, -X, +Y, -Y, +Z, -Z (5.3.8 and 7.18.7). */
#ifndef RUNNER_JUDGE_SAMPLING_CUBE_H
#define RUNNER_JUDGE_SAMPLING_CUBE_H

#include "runner/judge/sampling/view.h"

/* A vector along a face's u, its v, and the axis that points out through it. */
struct face_vector {
    double u, v, major;
};

unsigned cube_face_of(const double direction[AXIS_COUNT]);
struct face_vector to_face(unsigned face, const double vector[AXIS_COUNT]);
void from_face(unsigned face, struct face_vector vector, double result[AXIS_COUNT]);

/* Moves a texel that is one past an edge of `*face`, and not past a corner, onto the next face (7.18.12). */
void cross_cube_edge(UINT size, unsigned *face, int at[2]);

#endif
