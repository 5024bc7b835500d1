/* A small renderer for the Windows test programs. It knows nothing of the layer, and exits on any failure. */
#ifndef LAYER_TESTS_WINDOWS_SCENE_H
#define LAYER_TESTS_WINDOWS_SCENE_H

#include "layer/platform/direct3d.h"

enum {
    SCENE_SIZE = 64
};

#define REQUIRE(call) require(call, #call)
void require(HRESULT result, const char *call);

struct scene {
    ID3D11VertexShader *vertex_shader;
    ID3D11PixelShader *pixel_shader;
    ID3D11InputLayout *layout;
    ID3D11Buffer *vertices;
    ID3D11Buffer *constants;
};

/* With a window of its own. */
DXGI_SWAP_CHAIN_DESC describe_swap_chain(UINT samples);

/* All levels, to be drawn to, sampled and given mips. */
D3D11_TEXTURE2D_DESC describe_texture(DXGI_FORMAT format);

/* The entry point is main. */
ID3DBlob *compile_shader(const char *source, const char *profile);

struct scene create_scene(ID3D11Device *device);
void release_scene(const struct scene *scene);

/* Clears the target and draws small triangles, each with its own constants, in four calls a triangle. */
void draw_scene(const struct scene *scene, ID3D11DeviceContext *context, ID3D11RenderTargetView *target,
                unsigned triangles);

/* Prints the rule of each message in the device's info queue, if it has one, and empties the queue. */
void print_messages(ID3D11Device *device);

/* Waits until the driver has done all the work that the context was given. */
void wait_for_context(ID3D11DeviceContext *context);

#endif
