/*
 * A method that the device lacks names itself and aborts, so that it can never let a case pass:
 *
 *     DC_DEFINE_MISSING(ID3D11Device)
 *     static const ID3D11DeviceVtbl vtable = {DC_MISSING_SLOTS(ID3D11Device) .CreateBuffer = create_buffer};
 *
 * CMakeLists.txt names the interfaces that this works for.
 */
#ifndef LAYER_LLVMPIPE_MISSING_H
#define LAYER_LLVMPIPE_MISSING_H

#include "method_lists.h"

_Noreturn void dc_abort(const char *what, const char *why);

#define dc_missing(what) dc_abort(what, "is not implemented")

/* Fills a slot with a function whose pointer parameters have other types. */
#define DC_SLOT(type, method, function) .method = (__typeof__(((type##Vtbl *)0)->method))(function)

#define DC_MISSING_METHOD(type, method)                                                                      \
    static void missing_##type##_##method(void)                                                              \
    {                                                                                                        \
        dc_missing(#type "::" #method);                                                                      \
    }
#define DC_MISSING_SLOT(type, method) DC_SLOT(type, method, missing_##type##_##method),

#define DC_DEFINE_MISSING(type) METHODS_OF_##type(DC_MISSING_METHOD)
#define DC_MISSING_SLOTS(type) METHODS_OF_##type(DC_MISSING_SLOT)

#endif
