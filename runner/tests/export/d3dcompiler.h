/*
 * The built-in device runs no HLSL, so an exported program's shaders become the programs of its painter. No
 * shader object is made, so the program compiles its pixel shader again before each draw.
 */
static const char *compiled_source;

static inline void paint(ID3D11DeviceContext *context, const void *vertices, UINT count)
{
    struct builtin_painter *painter = dc_query(context, &builtin_painter_iid);
    painter->lpVtbl->Draw(painter,
                          strstr(compiled_source, "GetSamplePosition") ? BUILTIN_PAINT_SAMPLE_POSITION
                          : strstr(compiled_source, "Load")            ? BUILTIN_PAINT_LOAD_SAMPLE
                                                                       : BUILTIN_PAINT_COLOR,
                          vertices, count);
}

#undef ID3D10Blob_GetBufferPointer
#undef ID3D10Blob_GetBufferSize
#undef ID3D11Device_CreateInputLayout
#undef ID3D11Device_CreateVertexShader
#undef ID3D11Device_CreatePixelShader
#undef ID3D11DeviceContext_Draw

#define D3DCompile(source, ...) (compiled_source = (source), S_OK)
#define ID3D10Blob_GetBufferPointer(blob) NULL
#define ID3D10Blob_GetBufferSize(blob) 0
#define ID3D11Device_CreateInputLayout(device, elements, ...) ((void)(elements), S_OK)
#define ID3D11Device_CreateVertexShader(device, code, size, ...) ((void)(code), (void)(size), S_OK)
#define ID3D11Device_CreatePixelShader(...) S_OK
#define ID3D11DeviceContext_Draw(context, count, first) paint(context, batch, count)
