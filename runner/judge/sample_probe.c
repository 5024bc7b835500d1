#include "runner/judge/sample_probe.h"

#include "runner/base/text.h"
#include "runner/judge/texel.h"

#include <math.h>

enum strip_kind {
    WIDE_X,
    NARROW_X,
    WIDE_Y,
    NARROW_Y
};

static double grid_line(unsigned index)
{
    return index - SAMPLE_GRID / 2.0;
}

/* No edge of a strip touches a grid line, so the rule for ties plays no part. */
struct probe position_probe(unsigned index)
{
    const enum strip_kind kind = index / SAMPLE_GRID;
    const double half_width = kind == WIDE_X || kind == WIDE_Y ? 0.5 : 1.0 / 16;
    const double from = grid_line(index % SAMPLE_GRID) - half_width, to = from + 2 * half_width;
    const double end = 12;
    if (kind == WIDE_X || kind == NARROW_X)
        return (struct probe){{{from, -end}, {to, -end}, {to, end}, {from, end}}};
    return (struct probe){{{-end, from}, {end, from}, {end, to}, {-end, to}}};
}

/* NAN unless exactly one strip of the kind covers the sample. */
static double covered_line(const bool covered[POSITION_PROBES], enum strip_kind kind)
{
    double line = NAN;
    unsigned found = 0;
    for (unsigned i = 0; i < SAMPLE_GRID; i++)
        if (covered[kind * SAMPLE_GRID + i]) {
            line = grid_line(i);
            found++;
        }
    return found == 1 ? line : NAN;
}

struct located_sample locate_sample(const bool covered[POSITION_PROBES])
{
    const double x = covered_line(covered, WIDE_X), y = covered_line(covered, WIDE_Y);
    if (is_nan(x) || is_nan(y))
        return (struct located_sample){{NAN, NAN}, false};
    return (struct located_sample){
        {x, y}, covered_line(covered, NARROW_X) == x && covered_line(covered, NARROW_Y) == y};
}

bool is_pattern_of(const struct sample_position *pattern, const struct located_sample *samples,
                   unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        if (!samples[i].on_grid || samples[i].position.x != pattern[i].x ||
            samples[i].position.y != pattern[i].y)
            return false;
    return true;
}

char *describe_samples(const struct located_sample *samples, unsigned count)
{
    struct text text = {0};
    for (unsigned i = 0; i < count; i++) {
        const struct sample_position position = samples[i].position;
        text_add(&text, i ? " " : "");
        if (is_nan(position.x))
            text_add(&text, "?");
        else
            text_format(&text, "%s(%g,%g)", samples[i].on_grid ? "" : "~", position.x, position.y);
    }
    return text_take(&text);
}

/* A top edge is exactly horizontal. Any other edge on a shape's left is a left edge (Specification 3.4.2.1).
 */
const struct probe_edge probe_edges[EDGE_PROBES] = {
    {"top", 0, 1, true},           {"left", 1, 0, true},           {"upper left", 1, 1, true},
    {"lower left", 1, -1, true},   {"bottom", 0, -1, false},       {"right", -1, 0, false},
    {"upper right", -1, 1, false}, {"lower right", -1, -1, false},
};

struct probe edge_probe(const struct probe_edge *edge, struct sample_position sample)
{
    const double x = 4 * edge->inward_x, y = 4 * edge->inward_y;
    const struct sample_position start = {sample.x - y, sample.y + x}, end = {sample.x + y, sample.y - x};
    return (struct probe){{start, end, {end.x + x, end.y + y}, {start.x + x, start.y + y}}};
}
