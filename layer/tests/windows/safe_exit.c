/* Linked into the tests' Windows programs, so that a race in Wine cannot change their exit codes. */
#include "runner/base/exit.h"

#include <stdlib.h>

__attribute__((constructor)) static void register_handler(void)
{
    atexit(prepare_to_exit);
}
