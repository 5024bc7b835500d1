/* What an application does with a device: the calls that the layer's tests make again and again. */
#ifndef LAYER_TESTS_MOCK_ENGINE_H
#define LAYER_TESTS_MOCK_ENGINE_H

#include "d3dconform.h"
#include "layer/tests/mock/mock.h"

struct engine {
    ID3D11Device *device;
    ID3D11DeviceContext *context;
};

/* Attaches the layer to a new mock device, or aborts. */
struct engine start_engine(struct mock_options mock, const struct d3dconform_options *options);

/* Returns the device's last count. */
ULONG stop_engine(struct engine engine);

/* A texture that may be drawn to, sampled and given mips. */
extern const D3D11_TEXTURE2D_DESC plain_texture;

/* A view of all of a texture like that but for its format. The texture ends with it. `name` may be NULL. */
ID3D11ShaderResourceView *create_view(ID3D11Device *device, DXGI_FORMAT format, const char *name);

/* Raises the error mips.view-format, `times` times. */
void generate_integer_mips(struct engine engine, const char *name, unsigned times);

#endif
