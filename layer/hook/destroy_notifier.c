#include "layer/hook/destroy_notifier.h"

#include "layer/platform/last_error.h"

#include <stdint.h>

static ULONG STDMETHODCALLTYPE add_reference(IUnknown *unknown)
{
    struct dc_destroy_notifier *notifier = (struct dc_destroy_notifier *)unknown;
    return atomic_fetch_add(&notifier->references, 1) + 1;
}

static ULONG STDMETHODCALLTYPE release(IUnknown *unknown)
{
    struct dc_destroy_notifier *notifier = (struct dc_destroy_notifier *)unknown;
    const ULONG left = atomic_fetch_sub(&notifier->references, 1) - 1;
    if (left == 0) {
        const struct dc_last_error saved = dc_save_last_error();
        notifier->notify(notifier);
        dc_restore_last_error(saved);
    }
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

GUID dc_notifier_key(const void *owner)
{
    GUID key = {0x3c1b7e90, 0x52d4, 0x4f6a, {0}};
    const uint64_t address = (uintptr_t)owner;
    memcpy(key.Data4, &address, sizeof(key.Data4));
    return key;
}

bool dc_notify_on_destroy(struct dc_destroy_notifier *notifier, const void *owner, void *object,
                          enum dc_base_interface base)
{
    static const IUnknownVtbl vtable = {query_interface, add_reference, release};
    notifier->unknown.lpVtbl = &vtable;
    /* Without this first reference, a driver that takes one, fails and releases it would call `notify`. */
    atomic_store_explicit(&notifier->references, 1, memory_order_relaxed);
    const GUID key = dc_notifier_key(owner);
    dc_set_private_interface(object, base, &key, &notifier->unknown);
    return atomic_fetch_sub(&notifier->references, 1) > 1;
}
