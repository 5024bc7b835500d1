/* Faults that leave every staging copy right, so that only a check that loads through a shader finds them. */
#include "runner/tests/faulty_dxvk/fault.h"

static void hides_the_last_mip_of_a_volume(D3D11_SHADER_RESOURCE_VIEW_DESC *desc)
{
    if (desc->ViewDimension == D3D11_SRV_DIMENSION_TEXTURE3D && desc->Texture3D.MipLevels > 1)
        desc->Texture3D.MipLevels--;
}

static void hides_the_last_face_of_a_cube(D3D11_SHADER_RESOURCE_VIEW_DESC *desc)
{
    if (desc->ViewDimension == D3D11_SRV_DIMENSION_TEXTURE2DARRAY && desc->Texture2DArray.ArraySize == 6)
        desc->Texture2DArray.ArraySize--;
}

static void hides_the_last_element_of_a_buffer(D3D11_SHADER_RESOURCE_VIEW_DESC *desc)
{
    if (desc->ViewDimension == D3D11_SRV_DIMENSION_BUFFER)
        desc->Buffer.NumElements--;
}

static void starts_every_array_at_its_second_slice(D3D11_SHADER_RESOURCE_VIEW_DESC *desc)
{
    if (desc->ViewDimension == D3D11_SRV_DIMENSION_TEXTURE2DARRAY && desc->Texture2DArray.ArraySize > 1) {
        desc->Texture2DArray.FirstArraySlice++;
        desc->Texture2DArray.ArraySize--;
    }
}

const struct fault load_faults[] = {
    FAULT(view, hides_the_last_mip_of_a_volume, "update.bytes.shader.texture.3d.r8_uint"),
    FAULT(view, hides_the_last_face_of_a_cube, "update.bytes.shader.texture.cube.r8_uint"),
    FAULT(view, hides_the_last_element_of_a_buffer, "update.bytes.shader.buffer"),
    FAULT(view, starts_every_array_at_its_second_slice, "update.bytes.shader.channels.b8g8r8a8_unorm"),
    {0},
};
