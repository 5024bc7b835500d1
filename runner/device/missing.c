#include "runner/device/missing.h"

#include <stdio.h>
#include <stdlib.h>

void builtin_abort(const char *what, const char *why)
{
    fprintf(stderr, "d3dconform llvmpipe device: %s %s\n", what, why);
    abort();
}
