#include "runner/judge/expectation.h"

#include "runner/base/memory.h"
#include "runner/base/text.h"

#include <stdlib.h>

bool hresult_is_expected(const struct step *step, HRESULT result)
{
    for (unsigned i = 0; i < step->return_count; i++)
        if (step->returns[i] == ANY_FAILURE ? FAILED(result) : step->returns[i] == (uint32_t)result)
            return true;
    return false;
}

char *describe_hresult(HRESULT result)
{
    const char *name = dc_constant_name(&hresult_constants, (uint32_t)result);
    return name ? copy_string(name) : format_string("0x%08x", (unsigned)result);
}

char *describe_expected_hresults(const struct step *step)
{
    struct text text = {0};
    for (unsigned i = 0; i < step->return_count; i++) {
        char *name = describe_hresult((HRESULT)step->returns[i]);
        text_add_item(&text, " or ", step->returns[i] == ANY_FAILURE ? "a failure" : name);
        free(name);
    }
    return text_take(&text);
}
