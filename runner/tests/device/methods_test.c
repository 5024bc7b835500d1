/* Which methods the built-in device has, and how it reports the others. */
#include "runner/tests/device/fixture.h"

#include <stdio.h>

enum {
    IUNKNOWN_SLOTS = 3
};

/* No method has more parameters. On 64-bit Linux a function ignores the arguments that it does not declare.
 */
typedef void any_method(void *self, size_t, size_t, size_t, size_t, size_t, size_t, size_t, size_t, size_t,
                        size_t);

/* Calls each method with zeros and NULLs, and lists those that report themselves as missing. */
static void list_missing_methods(void *object, size_t vtable_size, FILE *list)
{
    ck_assert_ptr_nonnull(object);
    any_method *const *slots = *(any_method *const **)object;
    for (size_t i = IUNKNOWN_SLOTS; i < vtable_size / sizeof *slots; i++) {
        slots[i](object, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
        const char *name = take_missing();
        if (*name)
            fprintf(list, "%s\n", name);
    }
}

/* When a method is implemented, remove its line from the file. */
START_TEST(the_missing_methods_are_exactly_those_listed)
{
    FILE *list = fopen("actual.txt", "w");
    ck_assert_ptr_nonnull(list);
    list_missing_methods(dc_query(device, &IID_ID3D11Device5), sizeof(ID3D11Device5Vtbl), list);
    list_missing_methods(dc_query(context, &IID_ID3D11DeviceContext4), sizeof(ID3D11DeviceContext4Vtbl),
                         list);
    fclose(list);

    FILE *actual = fopen("actual.txt", "r");
    FILE *expected = fopen(SOURCE_DIR "/runner/tests/device/missing_methods.txt", "r");
    ck_assert(actual && expected);
    for (const char *expected_line = ""; expected_line;) {
        char lines[2][sizeof(struct builtin_missing_name)];
        expected_line = fgets(lines[0], sizeof lines[0], expected);
        const char *actual_line = fgets(lines[1], sizeof lines[1], actual);
        ck_assert_pstr_eq(actual_line, expected_line);
    }
    fclose(actual);
    fclose(expected);
}
END_TEST

START_TEST(a_missing_method_fails_and_returns_no_object)
{
    ID3D11ClassLinkage *linkage = (void *)context;
    ck_assert_int_eq(ID3D11Device_CreateClassLinkage(device, &linkage), E_NOTIMPL);
    ck_assert_ptr_null(linkage);
    ID3D11Buffer *buffers[3] = {(void *)device, (void *)device, (void *)device};
    ID3D11DeviceContext_SOGetTargets(context, 2, buffers);
    ck_assert(!buffers[0] && !buffers[1] && buffers[2]);
    ck_assert_str_eq(take_missing(), "ID3D11Device::CreateClassLinkage");
    ck_assert_str_eq(take_missing(), "");
}
END_TEST

START_TEST(later_revisions_make_the_same_objects)
{
    ID3D11Device3 *device3 = dc_query(device, &IID_ID3D11Device3);
    const D3D11_TEXTURE2D_DESC1 texture_desc = {.Width = 8,
                                                .Height = 4,
                                                .MipLevels = 3,
                                                .ArraySize = 5,
                                                .Format = DXGI_FORMAT_R8_UNORM,
                                                .SampleDesc.Count = 1,
                                                .BindFlags = D3D11_BIND_SHADER_RESOURCE};
    ID3D11Texture2D1 *texture;
    D3D11_TEXTURE2D_DESC1 texture_answer;
    ck_assert_int_eq(ID3D11Device3_CreateTexture2D1(device3, &texture_desc, NULL, &texture), S_OK);
    ID3D11Texture2D1_GetDesc1(texture, &texture_answer);
    ck_assert_mem_eq(&texture_answer, &texture_desc, sizeof texture_desc);

    D3D11_SHADER_RESOURCE_VIEW_DESC1 view_desc = {
        .Format = DXGI_FORMAT_R8_UNORM,
        .ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2DARRAY,
        .Texture2DArray = {.MostDetailedMip = 1, .MipLevels = 2, .FirstArraySlice = 2, .ArraySize = 3}};
    ID3D11ShaderResourceView1 *view;
    D3D11_SHADER_RESOURCE_VIEW_DESC1 view_answer;
    ck_assert_int_eq(ID3D11Device3_CreateShaderResourceView1(device3, (void *)texture, &view_desc, &view),
                     S_OK);
    ID3D11ShaderResourceView1_GetDesc1(view, &view_answer);
    ck_assert_mem_eq(&view_answer, &view_desc, sizeof view_desc);
    dc_release(view);

    const D3D11_BLEND_DESC1 blend_desc = {
        .RenderTarget[7] = {.SrcBlend = D3D11_BLEND_SRC_ALPHA, .RenderTargetWriteMask = 5}};
    ID3D11BlendState1 *blend;
    D3D11_BLEND_DESC blend_answer;
    ck_assert_int_eq(ID3D11Device3_CreateBlendState1(device3, &blend_desc, &blend), S_OK);
    ID3D11BlendState1_GetDesc(blend, &blend_answer);
    ck_assert_int_eq(blend_answer.RenderTarget[7].SrcBlend, D3D11_BLEND_SRC_ALPHA);
    ck_assert_int_eq(blend_answer.RenderTarget[7].RenderTargetWriteMask, 5);
    dc_release(blend);
    ck_assert_str_eq(take_missing(), "");

    view_desc.Texture2DArray.PlaneSlice = 1;
    ck_assert_int_eq(ID3D11Device3_CreateShaderResourceView1(device3, (void *)texture, &view_desc, &view),
                     E_INVALIDARG);
    ck_assert_str_eq(take_missing(), "");
    dc_release(texture);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, open_device, close_device);
    tcase_add_test(tests, the_missing_methods_are_exactly_those_listed);
    tcase_add_test(tests, a_missing_method_fails_and_returns_no_object);
    tcase_add_test(tests, later_revisions_make_the_same_objects);
}
