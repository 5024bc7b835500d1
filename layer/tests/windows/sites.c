/*
 * The Windows program of slow/sites.bats, which builds it in several ways. It makes one mistake from two
 * functions. PLANT adds another in a new function (1), in an old one (2) or through a wrapper (3).
 */
#define COBJMACROS
#include <windows.h>

#include <initguid.h>

/* Methods are then inline functions, and not macros. MinGW-w64 10 defines FORCEINLINE wrongly for them. */
#define WIDL_C_INLINE_WRAPPERS
#undef FORCEINLINE
#define FORCEINLINE inline __attribute__((always_inline))

#include <d3d11_1.h>

#ifndef PLANT
#define PLANT 0
#endif

static ID3D11Device *device;
static ID3D11DeviceContext *context;
static ID3D11ShaderResourceView *views[3];
static int view_count;

/* GenerateMips cannot filter its integers. */
static ID3D11ShaderResourceView *create_view(void)
{
    const D3D11_TEXTURE2D_DESC desc = {.Width = 64,
                                       .Height = 32,
                                       .ArraySize = 1,
                                       .Format = DXGI_FORMAT_R8G8B8A8_UINT,
                                       .SampleDesc = {1, 0},
                                       .BindFlags = D3D11_BIND_SHADER_RESOURCE};
    ID3D11Texture2D *texture = NULL;
    ID3D11ShaderResourceView *view = NULL;
    ID3D11Device_CreateTexture2D(device, &desc, NULL, &texture);
    ID3D11Device_CreateShaderResourceView(device, (ID3D11Resource *)texture, NULL, &view);
    ID3D11Texture2D_Release(texture);
    return views[view_count++] = view;
}

static void draw_terrain(ID3D11ShaderResourceView *view)
{
    ID3D11DeviceContext_GenerateMips(context, view); /* terrain */
    if (PLANT == 2)
        ID3D11DeviceContext_GenerateMips(context, view);
}

static void generate_mips(ID3D11ShaderResourceView *view)
{
    ID3D11DeviceContext_GenerateMips(context, view); /* wrapper */
}

static void draw_sky(void)
{
    generate_mips(create_view()); /* sky */
}

static void draw_water(void)
{
    if (PLANT == 1)
        ID3D11DeviceContext_GenerateMips(context, create_view());
    if (PLANT == 3)
        generate_mips(create_view());
}

int main(void)
{
    ID3DUserDefinedAnnotation *annotation = NULL;
    if (FAILED(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0, D3D11_SDK_VERSION, &device,
                                 NULL, &context)) ||
        FAILED(ID3D11DeviceContext_QueryInterface(context, &IID_ID3DUserDefinedAnnotation,
                                                  (void **)&annotation)))
        return 1;
    ID3D11ShaderResourceView *terrain = create_view();
    for (int i = 0; i < 1000; i++)
        draw_terrain(terrain);
    ID3DUserDefinedAnnotation_BeginEvent(annotation, L"Sky");
    draw_sky();
    ID3DUserDefinedAnnotation_EndEvent(annotation);
    draw_water();

    /* A device that is alive at exit adds findings, and DXVK's threads can then crash the process. */
    while (view_count > 0)
        ID3D11ShaderResourceView_Release(views[--view_count]);
    ID3DUserDefinedAnnotation_Release(annotation);
    ID3D11DeviceContext_Release(context);
    ID3D11Device_Release(device);
    return 0;
}
