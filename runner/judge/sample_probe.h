/*
 * Finds where a sample lies from which shapes cover it. Lengths are in sixteenths of a pixel from its centre,
 * and every corner is on the 1/256 grid that vertices snap to (D3D11.3 Functional Specification 3.4.1).
 */
#ifndef RUNNER_JUDGE_SAMPLE_PROBE_H
#define RUNNER_JUDGE_SAMPLE_PROBE_H

#include "runner/judge/evidence.h"

#include <stdbool.h>

enum {
    SAMPLE_GRID = 16,
    /* Each grid line of each axis has a wide strip, to find the nearest line, and a narrow one, to show that
     * the sample is on it. */
    POSITION_PROBES = 2 * 2 * SAMPLE_GRID,
    EDGE_PROBES = 8,
};

/* A convex shape that reaches less than a pixel beyond its own. */
struct probe {
    struct sample_position corners[4];
};

struct probe position_probe(unsigned index);

struct located_sample {
    struct sample_position position; /* The nearest grid point. NAN unless there is exactly one. */
    bool on_grid;                    /* Within 1/256 pixel of that point. */
};

struct located_sample locate_sample(const bool covered[POSITION_PROBES]);

bool is_pattern_of(const struct sample_position *pattern, const struct located_sample *samples,
                   unsigned count);

/* "(-2,-6) ~(6,-2) ?": a sample on the grid, one beside it, and one that has no single place. To be freed. */
char *describe_samples(const struct located_sample *samples, unsigned count);

/* An edge that runs through a sample. */
struct probe_edge {
    const char *name;
    double inward_x, inward_y;
    bool covers;
};

extern const struct probe_edge probe_edges[EDGE_PROBES];

struct probe edge_probe(const struct probe_edge *edge, struct sample_position sample);

#endif
