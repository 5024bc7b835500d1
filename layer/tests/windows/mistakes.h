/* What the files of mistakes.exe share. Objects that a mistake needs last until the program ends. */
#ifndef LAYER_TESTS_WINDOWS_MISTAKES_H
#define LAYER_TESTS_WINDOWS_MISTAKES_H

#include "layer/tests/windows/scene.h"

#include <stdbool.h>

extern ID3D11Device *device;

struct bytecode {
    UINT words[1024];
    size_t size;
};

struct bytecode read_shader(const char *name);
void *new_buffer(D3D11_BUFFER_DESC desc);
D3D11_TEXTURE2D_DESC one_mip(UINT width, UINT height, DXGI_FORMAT format, UINT bind_flags);
ID3D11Resource *new_texture(D3D11_TEXTURE2D_DESC desc, const D3D11_SUBRESOURCE_DATA *data);

/* In draw_mistakes.c */
void no_target_after_mode_change(bool is_wrong);
void depth_pass_with_color_shader(bool is_wrong);
void second_target_missing(bool is_wrong);
void no_vertex_shader(bool is_wrong);
void no_viewport(bool is_wrong);
void no_input_layout(bool is_wrong);
void six_of_three_vertices(bool is_wrong);
void six_of_three_indices(bool is_wrong);
void semantic_that_is_not_provided(bool is_wrong);
void inputs_in_other_registers(bool is_wrong);
void no_sampler(bool is_wrong);
void no_sampler_or_texture(bool is_wrong);
void short_constant_buffer(bool is_wrong);
void multisampled_view_for_texture2d(bool is_wrong);
void comparison_sampler_for_sample(bool is_wrong);
void stale_texture_for_structured_buffer(bool is_wrong);
void unorm_uav_declared_as_float(bool is_wrong);

#endif
