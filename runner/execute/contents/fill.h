/* What the step "fill" writes. */
#ifndef RUNNER_EXECUTE_CONTENTS_FILL_H
#define RUNNER_EXECUTE_CONTENTS_FILL_H

#include "runner/execute/contents/contents.h"

/* `untyped` is the arguments of a step that could be carried out. NULL if it does not select the subresource.
 * The caller frees the bytes. */
uint8_t *paint_for_fill(const void *untyped, UINT index);

#endif
