/*
 * Measures what the layer adds to a call. Both sides use one device: "off" calls the methods that it had
 * before the layer was attached, and the driver's own context. Rounds alternate, and each side's fastest
 * counts.
 */
#ifndef LAYER_TESTS_WINDOWS_TIMING_H
#define LAYER_TESTS_WINDOWS_TIMING_H

#include "d3dconform.h"
#include "layer/platform/direct3d.h"

struct side {
    ID3D11DeviceVtbl methods;
    ID3D11DeviceContext *context;
    bool has_layer;
};

/* A batch is short enough to fit between two interruptions, and long enough for the clock. */
struct workload {
    const char *name;
    void (*run)(const struct side *side);
    unsigned batch;
    unsigned rounds;
    double max_nanoseconds; /* The target is one of these two, or neither. */
    double max_percent;
};

/* `library` is NULL for the system's d3d11.dll. Side 0 is "off", and side 1 shares its reference. */
ID3D11Device *create_timed_device(const char *library, const struct d3dconform_options *options,
                                  struct side sides[2]);

void print_heading(void);

/* Prints one row. `rest` runs after each batch, and is not timed. */
bool meets_target(const struct workload *workload, const struct side sides[2],
                  void (*rest)(ID3D11DeviceContext *context));

#endif
