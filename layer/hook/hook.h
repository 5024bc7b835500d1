/*
 * Hooks the slots of a driver's vtable in place, so that the object keeps its identity on every route to it.
 * A vtable belongs to a class, so a hook also runs for objects that were never attached, and stays for good.
 *
 * A hook cannot look up the method that it displaced from the object's vtable, because overlays point objects
 * at copies of a vtable, hooks included. So a hook has several entry points, and each stands for one
 * displaced method. However an entry point is reached, it knows what to call.
 *
 * A hook keeps nothing between entry and exit, so an exception or a longjmp may pass through it.
 *
 * Most hooks are generated. layer/d3d11/side_interfaces.c has a hand-written one.
 */
#ifndef LAYER_HOOK_HOOK_H
#define LAYER_HOOK_HOOK_H

#include "layer/platform/language.h"
#include "layer/platform/system.h"

#include <stdatomic.h>

/* How many different implementations of one method a process can have hooked. */
enum {
    DC_MAX_ENTRY_POINTS = 8
};

#define DC_SLOT_OF(Interface, Method) (offsetof(Interface##Vtbl, Method) / sizeof(dc_method))

struct dc_hook {
    size_t slot;
    dc_method entry_points[DC_MAX_ENTRY_POINTS];
    _Atomic(dc_method) originals[DC_MAX_ENTRY_POINTS]; /* Each is set once. */
};

/*
 * These define `struct dc_hook name`, and begin the function that its entry points call. Besides the method's
 * parameters, the first of which is `self`, that function has:
 *
 *     original   the displaced method
 *     caller     the address to which the call returns, or NULL if the hook has seen this call already
 */
#define DC_FUNCTION_HOOK(Result, Interface, Method, name, parameters, arguments)                             \
    DC_DEFINE_HOOK(Result, return, Interface, Method, name, parameters, arguments)
#define DC_PROCEDURE_HOOK(Interface, Method, name, parameters, arguments)                                    \
    DC_DEFINE_HOOK(void, , Interface, Method, name, parameters, arguments)

#define DC_LIST(...) __VA_ARGS__

/* NOLINTBEGIN(bugprone-macro-parentheses): these are types and parameter lists. */
#define DC_ENTRY_POINT(index, Result, return_keyword, name, parameters, arguments)                           \
    static Result STDMETHODCALLTYPE name##_entry##index parameters                                           \
    {                                                                                                        \
        const void *caller = dc_is_outermost(&name, index, self) ? CALLER_ADDRESS : NULL;                    \
        return_keyword name##_body((name##_method)name.originals[index], caller, DC_LIST arguments);         \
    }

/* The comparison, which never runs, has the compiler check the parameters against the header. */
#define DC_DEFINE_HOOK(Result, return_keyword, Interface, Method, name, parameters, arguments)               \
    typedef Result(STDMETHODCALLTYPE *name##_method) parameters;                                             \
    _Static_assert(sizeof(((Interface##Vtbl *)0)->Method == (name##_method)0), "");                          \
    static Result name##_body(name##_method original, const void *caller, DC_LIST parameters);               \
    static struct dc_hook name;                                                                              \
    DC_ENTRY_POINT(0, Result, return_keyword, name, parameters, arguments)                                   \
    DC_ENTRY_POINT(1, Result, return_keyword, name, parameters, arguments)                                   \
    DC_ENTRY_POINT(2, Result, return_keyword, name, parameters, arguments)                                   \
    DC_ENTRY_POINT(3, Result, return_keyword, name, parameters, arguments)                                   \
    DC_ENTRY_POINT(4, Result, return_keyword, name, parameters, arguments)                                   \
    DC_ENTRY_POINT(5, Result, return_keyword, name, parameters, arguments)                                   \
    DC_ENTRY_POINT(6, Result, return_keyword, name, parameters, arguments)                                   \
    DC_ENTRY_POINT(7, Result, return_keyword, name, parameters, arguments)                                   \
    static struct dc_hook name = {.slot = DC_SLOT_OF(Interface, Method),                                     \
                                  .entry_points = {(dc_method)name##_entry0, (dc_method)name##_entry1,       \
                                                   (dc_method)name##_entry2, (dc_method)name##_entry3,       \
                                                   (dc_method)name##_entry4, (dc_method)name##_entry5,       \
                                                   (dc_method)name##_entry6, (dc_method)name##_entry7}};     \
    static Result name##_body(name##_method original, const void *caller, DC_LIST parameters)
/* NOLINTEND(bugprone-macro-parentheses) */

struct dc_revision {
    const IID *iid;
    size_t slot_count;
};

#define DC_REVISION(Interface)                                                                               \
    {                                                                                                        \
        &IID_##Interface, sizeof(Interface##Vtbl) / sizeof(dc_method)                                        \
    }

/* Each hook goes into the vtable of each revision that the object has and that is long enough. */
struct dc_hook_set {
    const struct dc_revision *revisions;
    size_t revision_count;
    struct dc_hook *const *hooks;
    size_t hook_count;
};

/* Returns NULL, or why it failed. It may be repeated, and from any thread. */
const char *dc_hook_install(void *object, const struct dc_hook_set *set);

/* The same for the one vtable that `object` points to, which must have each hook's slot. */
const char *dc_hook_install_in_vtable(const void *object, struct dc_hook *const *hooks, size_t count);

/* What `object` has in the hook's slot, or what that stands for if it is an entry point. */
dc_method dc_hook_original(const struct dc_hook *hook, const void *object);

/* The same for whichever hook of the set has `slot`, so that the layer can call past its own hooks. */
dc_method dc_hook_bypass(const struct dc_hook_set *set, const void *object, size_t slot);

static inline const dc_method *dc_vtable(const void *object)
{
    const dc_method *slots;
    memcpy(&slots, object, sizeof(slots));
    return slots;
}

/* Another thread may be installing the hook, and has set `originals` first. */
static inline dc_method dc_slot_of(const struct dc_hook *hook, const void *object)
{
    return atomic_load_explicit((_Atomic(dc_method) *)&dc_vtable(object)[hook->slot], memory_order_acquire);
}

/* NULL unless the object's slot holds one of the hook's entry points. Otherwise what that stands for. */
static inline dc_method dc_hook_displaced(const struct dc_hook *hook, const void *object)
{
    const dc_method present = dc_slot_of(hook, object);
    for (size_t i = 0; i < DC_MAX_ENTRY_POINTS; i++)
        if (present == hook->entry_points[i])
            return hook->originals[i];
    return NULL;
}

/* Whether dc_hook_displaced would find a method. */
RARELY_CALLED bool dc_has_entry_point(const struct dc_hook *hook, const void *object);

/*
 * False if the object's slot holds another entry point of the same hook. The layer has then hooked an overlay
 * that had hooked the layer, and the call has come through both.
 */
static ALWAYS_INLINE bool dc_is_outermost(const struct dc_hook *hook, size_t index, const void *object)
{
    return dc_slot_of(hook, object) == hook->entry_points[index] || !dc_has_entry_point(hook, object);
}

#endif
