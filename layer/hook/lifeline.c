#include "layer/hook/lifeline.h"

#include <stdint.h>

static ULONG STDMETHODCALLTYPE add_reference(IUnknown *unknown)
{
    struct dc_lifeline *lifeline = (struct dc_lifeline *)unknown;
    return atomic_fetch_add(&lifeline->references, 1) + 1;
}

static ULONG STDMETHODCALLTYPE release(IUnknown *unknown)
{
    struct dc_lifeline *lifeline = (struct dc_lifeline *)unknown;
    const ULONG left = atomic_fetch_sub(&lifeline->references, 1) - 1;
    if (left == 0)
        lifeline->end(lifeline);
    return left;
}

static HRESULT STDMETHODCALLTYPE query_interface(IUnknown *unknown, REFIID iid, void **object)
{
    *object = dc_same_guid(iid, &IID_IUnknown) ? unknown : NULL;
    if (!*object)
        return E_NOINTERFACE;
    add_reference(unknown);
    return S_OK;
}

static const IUnknownVtbl vtable = {query_interface, add_reference, release};

GUID dc_lifeline_guid(void)
{
    GUID guid = {0x3c1b7e90, 0x52d4, 0x4f6a, {0}};
    const uint64_t this_copy = (uintptr_t)&vtable;
    memcpy(guid.Data4, &this_copy, sizeof(guid.Data4));
    return guid;
}

bool dc_lifeline_tie(struct dc_lifeline *lifeline, void (*end)(struct dc_lifeline *lifeline), void *object,
                     dc_private_data_setter setter)
{
    lifeline->unknown.lpVtbl = &vtable;
    lifeline->end = end;
    /* Counted from one, so that a setter which takes a reference, fails and drops it does not end it. */
    atomic_init(&lifeline->references, 1);
    const GUID guid = dc_lifeline_guid();
    const HRESULT result = setter(object, &guid, &lifeline->unknown);
    return atomic_fetch_sub(&lifeline->references, 1) > 1 && SUCCEEDED(result);
}
