/* Linked into each Windows program of the tests, so that a race in Wine cannot change its exit code. */
#include "runner/base/exit.h"

#include <stdlib.h>

__attribute__((constructor)) static void register_handler(void)
{
    atexit(prepare_to_exit);
}
