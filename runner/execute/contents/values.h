/* The step that compares a buffer or one subresource of a texture with a list of numbers. */
#ifndef RUNNER_EXECUTE_CONTENTS_VALUES_H
#define RUNNER_EXECUTE_CONTENTS_VALUES_H

#include "runner/execute/contents/contents.h"

/* What the step accepts, in the order of the elements and of the channels that the format has. */
struct stated_values {
    struct selection selection; /* The resource may be a buffer. */
    const struct dc_format *format;
    UINT first, element_count; /* The elements that are checked. */
    struct interval *accepted; /* In ULPs, or NaN for anything. It starts again after the last. */
    size_t count;
};

/* For the step's arguments, once its resource exists. On success, the caller frees `accepted`. */
bool find_stated_values(const void *arguments, struct stated_values *stated, struct error *error);

#endif
