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
    /* Forwards every call untouched, and only tells. */
    D3DCONFORM_MODE_REPORT,
    /* Also refuses or drops what the documents forbid, and stops queries from advertising it. */
    D3DCONFORM_MODE_ENFORCE,
};

enum d3dconform_severity {
    D3DCONFORM_SEVERITY_INFO,
    D3DCONFORM_SEVERITY_WARNING,
    D3DCONFORM_SEVERITY_ERROR,
};

/* One broken rule. The strings are never NULL, and last until the callback returns. */
struct d3dconform_finding {
    const char *rule; /* A stable id, such as "mips.view-format". */
    enum d3dconform_severity severity;
    const char *call;        /* Such as "ID3D11DeviceContext::GenerateMips". */
    const char *object;      /* The debug name of the object concerned, or "". */
    const char *message;     /* The offending value, and what is allowed. */
    const char *consequence; /* What will happen to the call. */
    const char *fix;
};

/* Runs on the thread that made the call, before the driver sees that call, with no lock held. */
typedef void (*d3dconform_callback)(const struct d3dconform_finding *finding, void *user);

/* Zero is the default for each field. The D3DCONFORM_* environment variables override them. */
struct d3dconform_options {
    enum d3dconform_mode mode;
    d3dconform_callback callback;
    void *user;
    /* Send every finding to the callback and nowhere else, and ignore the environment. */
    bool callback_only;
    /* A D3D_FEATURE_LEVEL. Warns of calls that work here but are not guaranteed at that level. */
    unsigned portability_level;
};

/*
 * Starts checking a device. Call it straight after creating the device.
 *
 * `context` may be NULL. Otherwise it points at your reference to the immediate context, and that
 * reference comes back as the pointer to use from now on. `options` may be NULL.
 *
 * The layer holds no reference, and ends with the device. If it cannot attach, it says why, changes
 * nothing and returns false.
 */
D3DCONFORM_API bool d3dconform_attach_d3d11(struct ID3D11Device *device, struct ID3D11DeviceContext **context,
                                            const struct d3dconform_options *options);

#ifdef __cplusplus
}
#endif

#endif
