/* A finding names the parameter at fault, and a rule gets a finding for each parameter that breaks it. */
#include "layer/rules/d3d12_resource.h"
#include "layer/rules/multisample.h"
#include "layer/rules/resolve.h"
#include "layer/rules/texture.h"
#include "layer/tests/rules/fixtures.h"

static struct dc_findings findings;

static void clear_findings(void)
{
    dc_findings_init(&findings);
}

/* `expected` has the parameters in order, with spaces between. */
static void assert_parameters(const char *expected)
{
    char parameters[1024] = "";
    for (unsigned i = 0, used = 0; i < findings.count; i++)
        used += (unsigned)snprintf(parameters + used, sizeof(parameters) - used, "%s%s", i ? " " : "",
                                   dc_parameter_text(&findings.items[i].location).text);
    ck_assert_str_eq(parameters, expected);
}

START_TEST(each_bad_member_of_a_texture_is_named)
{
    const struct dc_device_facts device = plain_device(0, 0);
    const struct dc_resource_facts texture = fill_texture(
        (struct dc_resource_facts){.width = ZERO, .array_size = ZERO, .usage = D3D11_USAGE_STAGING});
    dc_check_texture(&device, &texture, &(D3D11_SUBRESOURCE_DATA){0}, &findings);
    assert_parameters(
        "pDesc->Width pDesc->ArraySize pDesc->BindFlags pDesc->CPUAccessFlags pInitialData[0].pSysMem");
}
END_TEST

START_TEST(each_target_that_differs_is_named)
{
    const struct dc_target_facts targets[] = {
        {.slot = 0, .samples.Count = 4},        {.slot = 2, .samples.Count = 1},
        {.slot = 3, .samples.Count = 4},        {.slot = 5, .samples.Count = 2},
        {.is_depth = true, .samples.Count = 1},
    };
    dc_check_bound_targets(targets, COUNT_OF(targets), &findings);
    assert_parameters("ppRenderTargetViews[2] ppRenderTargetViews[5] pDepthStencilView");
}
END_TEST

START_TEST(a_resolve_names_its_arguments)
{
    const struct dc_resource_facts destination = fill_texture((struct dc_resource_facts){0});
    dc_check_resolve(&(struct dc_resolve_facts){.destination = &destination, .destination_subresource = 1},
                     &findings);
    assert_parameters("pSrcResource DstSubresource Format");
}
END_TEST

START_TEST(each_bad_member_of_a_direct3d_12_buffer_is_named)
{
    const D3D12_RESOURCE_DESC buffer = {.Dimension = D3D12_RESOURCE_DIMENSION_BUFFER,
                                        .Width = 4,
                                        .Height = 2,
                                        .DepthOrArraySize = 1,
                                        .SampleDesc.Count = 1};
    dc_check_d3d12_resource(&(struct dc_d3d12_device_facts){0}, &buffer, false, &findings);
    assert_parameters("pDesc->Height pDesc->MipLevels pDesc->Layout");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, clear_findings, NULL);
    tcase_add_test(tests, each_bad_member_of_a_texture_is_named);
    tcase_add_test(tests, each_target_that_differs_is_named);
    tcase_add_test(tests, a_resolve_names_its_arguments);
    tcase_add_test(tests, each_bad_member_of_a_direct3d_12_buffer_is_named);
}
