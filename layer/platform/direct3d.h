/* The Direct3D 11 and 12 declarations, the same on Windows and on Linux. */
#ifndef LAYER_PLATFORM_DIRECT3D_H
#define LAYER_PLATFORM_DIRECT3D_H

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#define NOMINMAX
#include <winsock2.h> /* libuv needs it before windows.h. */

#include <windows.h>

#include <unknwn.h>
#else
#include <unknwn.h>

/* What MinGW's headers take from windows.h, and the DirectX-Headers stubs lack. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
#define __C89_NAMELESS
#define __C89_NAMELESSUNIONNAME
#define __C89_NAMELESSUNIONNAME1
#define __C89_NAMELESSUNIONNAME2
#define __C89_NAMELESSSTRUCTNAME
#define __MSABI_LONG(number) number
/* NOLINTEND(bugprone-reserved-identifier) */
typedef struct {
    LONG cx, cy;
} SIZE;
typedef void *HMODULE;
typedef void *HMONITOR;
#endif

#include <d3d12.h>

#include <d3d11_4.h>
#include <d3d11sdklayers.h>

#include <stdbool.h>
#include <string.h>

static inline bool dc_same_guid(const GUID *a, const GUID *b)
{
    return memcmp(a, b, sizeof(GUID)) == 0;
}

/* Another interface of `object`, or NULL. It keeps no reference, so do not call a tear-off that it gives. */
static inline void *dc_query(void *object, const IID *iid)
{
    IUnknown *unknown = object;
    void *answer = NULL;
    if (FAILED(unknown->lpVtbl->QueryInterface(unknown, iid, &answer)))
        return NULL;
    unknown = answer;
    unknown->lpVtbl->Release(unknown);
    return answer;
}

/* Releases any COM interface. NULL is allowed. */
static inline void dc_release(void *object)
{
    IUnknown *unknown = object;
    if (unknown)
        unknown->lpVtbl->Release(unknown);
}

#endif
