/* The d3dconform validation layer. Include it from C or C++, before or after the Direct3D headers. */
#ifndef D3DCONFORM_H
#define D3DCONFORM_H

#include <stdbool.h>

#if defined(D3DCONFORM_BUILDING_SHARED) && defined(_WIN32)
#define D3DCONFORM_API __declspec(dllexport)
#elif defined(D3DCONFORM_BUILDING_SHARED)
#define D3DCONFORM_API __attribute__((visibility("default")))
#else
#define D3DCONFORM_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

struct ID3D11Device;
struct ID3D11DeviceContext;

enum d3dconform_mode {
    /* Forwards every call untouched, and only reports. */
    D3DCONFORM_MODE_REPORT,
    /* Also refuses or drops what the documents forbid, and stops queries from advertising it. */
    D3DCONFORM_MODE_ENFORCE,
};

enum d3dconform_severity {
    D3DCONFORM_SEVERITY_INFO,
    D3DCONFORM_SEVERITY_WARNING,
    D3DCONFORM_SEVERITY_ERROR,
};

/*
 * One broken rule. The strings are never NULL, and last until the callback returns. Later versions add fields
 * only at the end, so a program works with the layer of its header's version or of any later one.
 */
struct d3dconform_finding {
    const char *rule; /* A stable id, such as "mips.view-format". */
    enum d3dconform_severity severity;
    const char *call;        /* Such as "ID3D11DeviceContext::GenerateMips". */
    const char *object;      /* The debug names of the objects concerned, with ", " between, or "". */
    const char *message;     /* The offending value, and what is allowed. */
    const char *consequence; /* What will happen to the call. */
    const char *fix;
    const char *parameter; /* The argument at fault, such as "ppViews[2]" or "pDesc->BindFlags", or "". */
};

/*
 * Runs on the thread that made the call, before the driver sees that call, with no lock held. It may
 * call Direct3D, but gets no findings for its own calls. If it throws, the driver never sees the call.
 */
typedef void (*d3dconform_callback)(const struct d3dconform_finding *finding, void *user);

/* A repeat_limit that holds nothing back. */
#define D3DCONFORM_NO_LIMIT (~0u)

/* Zero is the default for each field. The environment variable named beside a field overrides it. */
struct d3dconform_options {
    enum d3dconform_mode mode; /* D3DCONFORM_MODE */
    /* Gets each finding that is not muted or below least_severity, repeats included. */
    d3dconform_callback callback;
    void *user;
    /* Send every finding to the callback and nowhere else, and ignore the environment. */
    bool callback_only;
    /* A D3D_FEATURE_LEVEL. Warns of calls that work here but are not guaranteed at that level. */
    unsigned portability_level; /* D3DCONFORM_LEVEL */

    /* Files to append text and JSON Lines to. The names are UTF-8, and needed only while attaching. */
    const char *log_path;  /* D3DCONFORM_LOG */
    const char *json_path; /* D3DCONFORM_JSON */
    /* Write nothing to stderr and the debugger, except for the layer's own problems. */
    bool quiet; /* D3DCONFORM_QUIET */
    /* Offer ID3D11Debug and ID3D11InfoQueue even without D3D11_CREATE_DEVICE_DEBUG. */
    bool info_queue;

    /* Rules to ignore, such as "mips.single-level,portability.*". Enforce mode still acts on them. */
    const char *mute;                        /* D3DCONFORM_MUTE */
    enum d3dconform_severity least_severity; /* D3DCONFORM_SEVERITY */
    /* How often the same finding is written before it is only counted. Zero means 5. */
    unsigned repeat_limit; /* D3DCONFORM_REPEATS */
    /* Stop at a breakpoint once an error is written. Without a debugger, that ends the process. */
    bool break_on_error; /* D3DCONFORM_BREAK */
};

/*
 * Starts checking a device. Call it straight after creating the device, before another thread uses it.
 *
 * `context` may be NULL. Otherwise it points at your reference to the immediate context, and that
 * reference comes back as the pointer to use from now on. `options` may be NULL. A device that is
 * attached already keeps its options, unless the drop-in DLL attached it: `options` then replace the DLL's.
 *
 * The layer holds no reference, and ends with the device. If it cannot attach, it says why, changes
 * nothing and returns false.
 */
D3DCONFORM_API bool d3dconform_attach_d3d11(struct ID3D11Device *device, struct ID3D11DeviceContext **context,
                                            const struct d3dconform_options *options);

/*
 * The driver's own pointer for a context, for a vendor library that looks inside it. Calls through it are
 * not checked. No reference is added, and any pointer that is not the layer's comes back as it is.
 */
D3DCONFORM_API struct ID3D11DeviceContext *d3dconform_driver_context(struct ID3D11DeviceContext *context);

#ifdef __cplusplus
}
#endif

#endif
