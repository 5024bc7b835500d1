/*
 * The built-in device runs no shader, so those of an exported program's shapes become the programs of its
 * painter. No pixel shader is made, so the program tries again before each draw.
 */
#include <string.h>

static enum builtin_paint_program painted_program;

/* The shader that the program compiles itself has no code here. Of the others, only one is of model 4.1. */
static inline HRESULT choose_program(const void *code, size_t size)
{
    const size_t tag_and_size = 8;
    const unsigned char *tag = code ? memmem(code, size, "SHDR", 4) : NULL;
    painted_program = !tag                        ? BUILTIN_PAINT_SAMPLE_POSITION
                      : tag[tag_and_size] == 0x41 ? BUILTIN_PAINT_LOAD_SAMPLE
                                                  : BUILTIN_PAINT_COLOR;
    return S_OK;
}

static inline void paint(ID3D11DeviceContext *context, const void *vertices, UINT count)
{
    struct builtin_painter *painter = dc_query(context, &builtin_painter_iid);
    painter->lpVtbl->Draw(painter, painted_program, vertices, count);
}

#undef ID3D10Blob_GetBufferPointer
#undef ID3D10Blob_GetBufferSize
#undef ID3D11Device_CreatePixelShader
#undef ID3D11DeviceContext_Draw

#define D3DCompile(source, ...) ((void)(source), S_OK)
#define ID3D10Blob_GetBufferPointer(blob) NULL
#define ID3D10Blob_GetBufferSize(blob) 0
#define ID3D11Device_CreatePixelShader(device, code, size, ...) choose_program(code, size)
#define ID3D11DeviceContext_Draw(context, count, first) paint(context, batch, count)
