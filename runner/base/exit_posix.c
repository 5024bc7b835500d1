#include "runner/base/exit.h"

void prepare_to_exit(void)
{
    /* Only a Windows process has threads to wait for. */
}
