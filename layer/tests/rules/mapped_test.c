/* The rules that depend on what is mapped. */
#include "layer/rules/transfer/mapped.h"
#include "layer/tests/rules/fixtures.h"

static struct dc_findings findings;

START_TEST(a_mapped_subresource_allows_only_unmap)
{
    const struct dc_resource_facts texture = fill_texture((struct dc_resource_facts){.mip_levels = 4});
    const struct dc_map_history history = {&texture, 3, .is_mapped = _i};
    const struct dc_location *slot = DC_ELEMENT("PS.ShaderResources[]", 2);
    assert_raises(dc_check_map_order(&history, D3D11_MAP_READ, &findings), _i ? "map.already-mapped" : "");
    assert_raises(dc_check_unmap_order(&history, &findings), _i ? "" : "map.not-mapped");
    assert_raises(dc_check_use_while_mapped(&history, slot, &findings), _i ? "map.used-while-mapped" : "");
    assert_raises(dc_check_mapped_at_finish(&history, &findings), _i ? "map.open-at-finish" : "");
    assert_raises(dc_check_bound_while_mapped(&history, slot, &findings), _i ? "map.bound-while-mapped" : "");
    if (_i)
        assert_contains(findings.items[0].message,
                        "Subresource 3 of the 2D texture in PS.ShaderResources[2]");
}
END_TEST

START_TEST(only_a_command_list_must_start_with_a_discard)
{
    const struct dc_resource_facts buffer = fill_texture((struct dc_resource_facts){OF_BUFFER});
    struct dc_map_history history = {.resource = &buffer};
    assert_raises(dc_check_map_order(&history, D3D11_MAP_WRITE_NO_OVERWRITE, &findings), "");
    history.is_deferred = true;
    assert_raises(dc_check_map_order(&history, D3D11_MAP_WRITE_DISCARD, &findings), "");
    assert_raises(dc_check_map_order(&history, D3D11_MAP_WRITE_NO_OVERWRITE, &findings),
                  "map.initial-discard");
    history.was_discarded = true;
    assert_raises(dc_check_map_order(&history, D3D11_MAP_WRITE_NO_OVERWRITE, &findings), "");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_mapped_subresource_allows_only_unmap, 0, 2);
    tcase_add_test(tests, only_a_command_list_must_start_with_a_discard);
}
