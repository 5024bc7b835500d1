/* Triangles in pixel coordinates, and drawing them on any device. */
#ifndef RUNNER_EXECUTE_DRAWING_MESH_H
#define RUNNER_EXECUTE_DRAWING_MESH_H

#include "runner/device/painter.h"
#include "runner/execute/execution.h"

/* From the viewport's top left corner. Pixel centres are at +0.5. */
struct point {
    float x, y;
};

struct box {
    float left, top, right, bottom;
};

/* Starts as {0}. `value` goes to the triangles that are added next. */
struct mesh {
    float value[4];
    ID3D11DeviceContext *deferred; /* NULL draws on the immediate context. */
    struct builtin_paint_vertex *vertices;
    size_t count;
};

/* Corners that run clockwise make a front face. */
void mesh_add_polygon(struct mesh *mesh, const struct point *corners, size_t count);
void mesh_add_box(struct mesh *mesh, struct box box);

/*
 * Draws with whatever targets and states are bound, and empties the mesh. Ends the case and returns false if
 * the program cannot be had.
 */
bool mesh_draw(struct execution *execution, struct mesh *mesh, enum builtin_paint_program program);

/*
 * Replaces all that was bound by the view, a viewport of that size, and states that multisample at any
 * feature level. Ends the case and returns false on failure.
 */
bool start_drawing_into(struct execution *execution, ID3D11RenderTargetView *view, UINT width, UINT height);

/* Leaves the blend state at its default. */
void set_sample_mask(struct execution *execution, UINT mask);

#endif
