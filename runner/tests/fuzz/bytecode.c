/* Any bytes as a shader give a finding, or signatures and declarations that the rules can use. */
#include "layer/tests/rules/any_bytecode.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const char *bytes, size_t count);

int LLVMFuzzerTestOneInput(const char *bytes, size_t count)
{
    if (!bytecode_is_handled(bytes, count))
        abort();
    return 0;
}
