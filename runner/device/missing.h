/*
 * A method that the device lacks names itself and aborts, so that it can never let a case pass:
 *
 *     BUILTIN_DEFINE_MISSING(ID3D11Device)
 *     static const ID3D11DeviceVtbl vtable = {BUILTIN_MISSING_SLOTS(ID3D11Device) .CreateBuffer =
 * create_buffer};
 *
 * CMakeLists.txt names the interfaces that this works for.
 */
#ifndef RUNNER_DEVICE_MISSING_H
#define RUNNER_DEVICE_MISSING_H

#include "method_lists.h"

_Noreturn void builtin_abort(const char *what, const char *why);

#define builtin_missing(what) builtin_abort(what, "is not implemented")

/* Fills a slot with a function whose pointer parameters have other types. */
#define BUILTIN_SLOT(type, method, function) .method = (__typeof__(((type##Vtbl *)0)->method))(function)

#define BUILTIN_MISSING_METHOD(type, method)                                                                 \
    static void missing_##type##_##method(void)                                                              \
    {                                                                                                        \
        builtin_missing(#type "::" #method);                                                                 \
    }
#define BUILTIN_MISSING_SLOT(type, method) BUILTIN_SLOT(type, method, missing_##type##_##method),

#define BUILTIN_DEFINE_MISSING(type) METHODS_OF_##type(BUILTIN_MISSING_METHOD)
#define BUILTIN_MISSING_SLOTS(type) METHODS_OF_##type(BUILTIN_MISSING_SLOT)

#endif
