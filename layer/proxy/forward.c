/*
 * The exports that are only passed on. Most have no public declaration, and D3D11CoreCreateDevice has a
 * different one in Wine and in DXVK. On 64-bit Windows the caller removes the arguments and each takes one
 * word, so twelve words carry any of them: the words beyond the real arguments are never used.
 */
#include "layer/platform/last_error.h"
#include "layer/proxy/driver.h"

#include <stdatomic.h>

_Static_assert(sizeof(void *) == 8, "a 32-bit callee must know the size of its arguments");

#define PARAMETERS                                                                                           \
    uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d, uintptr_t e, uintptr_t f, uintptr_t g, uintptr_t h,  \
        uintptr_t i, uintptr_t j, uintptr_t k, uintptr_t l

typedef intptr_t any_export(PARAMETERS);

static any_export *find(_Atomic(dc_method) *known, const char *name)
{
    if (!*known) {
        const struct dc_last_error saved = dc_save_last_error();
        *known = dc_driver_export(name);
        dc_restore_last_error(saved);
    }
    return (any_export *)*known;
}

#define OWN(name, ordinal)
#define FORWARD(name, ordinal)                                                                               \
    any_export export_##name;                                                                                \
    intptr_t export_##name(PARAMETERS)                                                                       \
    {                                                                                                        \
        static _Atomic(dc_method) known;                                                                     \
        any_export *function = find(&known, #name);                                                          \
        return function ? function(a, b, c, d, e, f, g, h, i, j, k, l) : E_NOTIMPL;                          \
    }
#include "layer/proxy/exports.def"
