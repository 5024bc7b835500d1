/* What single calls and queries need. */
#ifndef RUNNER_EXPORT_HELPERS_CALLS_H
#define RUNNER_EXPORT_HELPERS_CALLS_H

#include "runner/export/helpers/verdict.h"

static void expect_created(const char *method, HRESULT hr, void *object)
{
    expect(hr == S_OK && object, "%s: expected S_OK, actual %s%s", method, result_name(hr),
           hr == S_OK && !object ? " and no object" : "");
    if (FAILED(hr) || !keep(object))
        finish();
}

/* The object that a call gave, or NULL if the call failed. */
static void *created_object(HRESULT hr, void *object)
{
    if (hr == S_OK && !object)
        report(on_divergence, "expected an object with S_OK, actual NULL");
    return SUCCEEDED(hr) ? keep(object) : NULL;
}

static void require_object(const void *object, const char *name)
{
    if (!object) {
        report(SKIP, "\"%s\" was not created", name);
        finish();
    }
}

static void *require_interface(void *object, const IID *iid, const char *name)
{
    void *revision = NULL;
    if (FAILED(((IUnknown *)object)->lpVtbl->QueryInterface(object, iid, &revision))) {
        report(SKIP, "this device lacks %s", name);
        finish();
    }
    return keep(revision);
}

static void *padded_with_zeros(const void *data, size_t size, size_t padded_size)
{
    return memcpy(allocate(padded_size, 1), data, size);
}

static void expect_integer(const char *output, double actual, double expected)
{
    expect(actual == expected, "%s: expected %.0f, actual %.0f", output, expected, actual);
}

/* Releases the object that the driver gave. */
static void expect_object(const char *output, unsigned index, void *actual, const void *expected,
                          const char *name)
{
    expect(actual == expected, "%s[%u]: expected %s, actual %s", output, index, name,
           actual == expected ? name
           : actual           ? "another object"
                              : "NULL");
    release(actual);
}

static void expect_float(const char *output, float actual, float expected)
{
    expect(memcmp((const BYTE *)&actual, (const BYTE *)&expected, sizeof(actual)) == 0,
           "%s: expected %.9g, actual %.9g", output, expected, actual);
}

static void expect_bytes(const char *output, const BYTE *actual, const BYTE *expected, unsigned size)
{
    unsigned i = 0;
    while (i + 1 < size && actual[i] == expected[i])
        i++;
    expect(actual[i] == expected[i], "%s[%u]: expected 0x%02x, actual 0x%02x", output, i, expected[i],
           actual[i]);
}

static UINT format_support(DXGI_FORMAT format)
{
    UINT support = 0;
    return SUCCEEDED(ID3D11Device_CheckFormatSupport(device, format, &support)) ? support : 0;
}

/* What a quality query's output holds before the call. No device has so many quality levels. */
#define UNTOUCHED 0x7ead1e55u

static UINT usable_levels(HRESULT hr, UINT levels)
{
    return SUCCEEDED(hr) && levels != UNTOUCHED ? levels : 0;
}

static const char *levels_text(UINT levels)
{
    static char text[32];
    snprintf(text, sizeof(text), "%u quality levels", levels);
    return levels == UNTOUCHED ? "the output untouched" : text;
}

static UINT quality_levels(DXGI_FORMAT format, UINT sample_count)
{
    UINT levels = UNTOUCHED;
    const HRESULT hr = ID3D11Device_CheckMultisampleQualityLevels(device, format, sample_count, &levels);
    return usable_levels(hr, levels);
}

static bool can_multisample(DXGI_FORMAT format)
{
    bool offered = false;
    for (UINT count = 2; count <= D3D11_MAX_MULTISAMPLE_SAMPLE_COUNT; count++)
        offered |= quality_levels(format, count) > 0;
    return offered;
}

/* The quality after this one, in a sweep that tries the first 64 and the last. */
static UINT next_quality(UINT quality, UINT levels)
{
    return quality + 1 == 64 && levels > 64 ? levels - 1 : quality + 1;
}

static HRESULT try_texture(DXGI_FORMAT format, UINT bind_flags, UINT sample_count, UINT quality)
{
    const D3D11_TEXTURE2D_DESC desc = {.Width = 4,
                                       .Height = 4,
                                       .MipLevels = 1,
                                       .ArraySize = 1,
                                       .Format = format,
                                       .SampleDesc = {sample_count, quality},
                                       .BindFlags = bind_flags};
    ID3D11Texture2D *texture = NULL;
    const HRESULT hr = ID3D11Device_CreateTexture2D(device, &desc, NULL, &texture);
    if (SUCCEEDED(hr))
        release(texture);
    return hr;
}

#endif
