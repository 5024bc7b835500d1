/* Properties of the rules of maps, copies and updates, and what their messages say. The cases raise each
 * rule. */
#include "layer/rules/transfer/copy.h"
#include "layer/rules/transfer/map.h"
#include "layer/rules/transfer/update.h"
#include "layer/tests/rules/fixtures.h"

static struct dc_findings findings;

static struct dc_findings *empty_findings(void)
{
    dc_findings_init(&findings);
    return &findings;
}

/* The layer leaves the rules out for these calls, so the rules must have nothing to say about them. */
START_TEST(plain_buffer_calls_break_no_rule)
{
    uint64_t seed = 1;
    struct dc_device_facts device = plain_device(0, 0);
    unsigned plain_maps = 0, plain_updates = 0;
    for (int i = 0; i < 5000; i++) {
        device.options.MapNoOverwriteOnDynamicConstantBuffer = (BOOL)random_below(&seed, 2);
        device.options.MapNoOverwriteOnDynamicBufferSRV = (BOOL)random_below(&seed, 2);
        D3D11_BUFFER_DESC desc = {.ByteWidth = 64};
        desc.Usage = (D3D11_USAGE)random_below(&seed, 4);
        desc.BindFlags = random_below(&seed, 16);
        desc.CPUAccessFlags = random_below(&seed, 4) * D3D11_CPU_ACCESS_WRITE;
        const struct dc_resource_facts buffer = dc_buffer_facts(&desc);

        struct dc_map_facts map = {
            .resource = &buffer, .type = (D3D11_MAP)random_below(&seed, 7), .has_output = true};
        map.is_deferred = random_below(&seed, 2);
        if (dc_is_plain_buffer_map(&device, &buffer, map.type)) {
            dc_check_map(&device, &map, empty_findings());
            assert_findings(&findings, "", NULL);
            plain_maps++;
        }
        if (dc_is_plain_buffer_update(&buffer)) {
            const struct dc_memory_transfer update = {.resource = &buffer, .has_data = true};
            dc_check_update_subresource(&device, &update, false, 0, empty_findings());
            assert_findings(&findings, "", NULL);
            plain_updates++;
        }
    }
    ck_assert(plain_maps > 0 && plain_updates > 0);
}
END_TEST

struct copy_side {
    struct dc_resource_facts texture;
    UINT mip, block; /* `block` is a block's width and height in texels. */
    UINT block_count[2];
};

static struct copy_side random_side(uint64_t *seed)
{
    struct copy_side side = {.block = random_below(seed, 2) ? 4 : 1};
    const UINT sizes[2] = {4 + 4 * random_below(seed, 5), 4};
    side.mip = random_below(seed, 3);
    side.texture = fill_texture(
        (struct dc_resource_facts){.width = sizes[0],
                                   .height = sizes[1],
                                   .mip_levels = 3,
                                   .format = side.block == 4 ? FORMAT(BC1_UNORM) : FORMAT(R32G32_UINT)});
    for (int axis = 0; axis < 2; axis++)
        while (side.block_count[axis] * side.block < sizes[axis] >> side.mip)
            side.block_count[axis]++;
    return side;
}

/* Counts blocks one by one, where the rule divides. */
static bool fits_along(int axis, const struct copy_side *from, UINT begin, UINT end,
                       const struct copy_side *to, UINT offset)
{
    if (begin % from->block || end % from->block || offset % to->block)
        return false;
    uint64_t written = offset / to->block;
    for (UINT read = begin / from->block; read < end / from->block; read++, written++)
        if (read >= from->block_count[axis] || written >= to->block_count[axis])
            return false;
    return true;
}

START_TEST(a_region_is_valid_if_each_block_has_a_place)
{
    uint64_t seed = 2;
    const struct dc_device_facts device = plain_device(0, 0);
    unsigned valid_count = 0;
    for (int i = 0; i < 20000; i++) {
        const struct copy_side from = random_side(&seed);
        const struct copy_side to = random_side(&seed);
        D3D11_BOX box = {.back = 1};
        box.left = 2 * random_below(&seed, 5);
        box.right = box.left + 2 + 2 * random_below(&seed, 4);
        box.bottom = 2 + 2 * random_below(&seed, 2);
        struct dc_copy_facts copy = {.destination = &to.texture,
                                     .source = &from.texture,
                                     .destination_subresource = to.mip,
                                     .source_subresource = from.mip,
                                     .box = &box};
        copy.x = 2 * random_below(&seed, 6) - 2; /* Sometimes so large that a sum would wrap around. */
        copy.y = random_below(&seed, 2);
        const bool is_valid = fits_along(0, &from, box.left, box.right, &to, copy.x) &&
                              fits_along(1, &from, box.top, box.bottom, &to, copy.y);
        dc_check_copy_region(&device, &copy, empty_findings());
        if (findings.blocks_call == is_valid)
            ck_abort_msg("copy %d should be %s", i, is_valid ? "valid" : "invalid");
        valid_count += is_valid;
    }
    ck_assert_uint_gt(valid_count, 200);
}
END_TEST

START_TEST(messages_give_the_value_and_what_is_allowed)
{
    const struct dc_device_facts device = plain_device(0, 0);
    const struct dc_resource_facts dynamic = fill_texture(
        (struct dc_resource_facts){.usage = D3D11_USAGE_DYNAMIC, .cpu_access_flags = D3D11_CPU_ACCESS_WRITE});
    dc_check_map(&device,
                 &(struct dc_map_facts){.resource = &dynamic, .type = D3D11_MAP_WRITE, .has_output = true},
                 empty_findings());
    assert_findings(&findings, "map.type",
                    "MapType is WRITE; to write to a DYNAMIC 2D texture, it must be WRITE_DISCARD");

    const struct dc_resource_facts rgba = fill_texture((struct dc_resource_facts){.mip_levels = 2});
    const struct dc_resource_facts bgra = fill_texture((struct dc_resource_facts){AS(B8G8R8A8_UNORM)});
    dc_check_copy_region(&device, &(struct dc_copy_facts){.destination = &rgba, .source = &bgra},
                         empty_findings());
    assert_findings(&findings, "copy.format",
                    "pSrcResource is B8G8R8A8_UNORM and pDstResource is R8G8B8A8_UNORM");

    const D3D11_BOX box = {.right = 9, .bottom = 1, .back = 1};
    const struct dc_memory_transfer update = {
        .resource = &rgba, .subresource = 1, .box = &box, .has_data = true};
    dc_check_update_subresource(&device, &update, false, 0, empty_findings());
    assert_findings(
        &findings, "update.box",
        "right 9, top 0, bottom 1, front 0, back 1; it must lie within subresource 1, which is 8x8x1");
    ck_assert_str_eq(dc_parameter_text(&findings.items[0].location).text, "pDstBox");
}
END_TEST

START_TEST(a_default_texture_with_a_defined_layout_gives_a_pointer)
{
    struct dc_device_facts device = plain_device(0, 0);
    device.maps_default_textures = true;
    const struct dc_resource_facts texture =
        fill_texture((struct dc_resource_facts){.cpu_access_flags = D3D11_CPU_ACCESS_READ});
    const struct dc_map_facts map = {
        .resource = &texture, .type = D3D11_MAP_READ, .has_output = true, .has_defined_layout = true};
    dc_check_map(&device, &map, empty_findings());
    assert_findings(&findings, "", NULL);
}
END_TEST

/* Later versions of Direct3D know formats that the table does not. */
START_TEST(an_unlisted_format_is_not_accused)
{
    const struct dc_device_facts device = plain_device(0, 0);
    const struct dc_resource_facts unlisted =
        fill_texture((struct dc_resource_facts){.format = (DXGI_FORMAT)191});
    dc_check_copy_resource(&device, &(struct dc_copy_facts){.destination = &unlisted, .source = &unlisted},
                           empty_findings());
    dc_check_update_subresource(
        &device, &(struct dc_memory_transfer){.resource = &unlisted, .has_data = true}, false, 0, &findings);
    assert_findings(&findings, "", NULL);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, plain_buffer_calls_break_no_rule);
    tcase_add_test(tests, a_region_is_valid_if_each_block_has_a_place);
    tcase_add_test(tests, messages_give_the_value_and_what_is_allowed);
    tcase_add_test(tests, a_default_texture_with_a_defined_layout_gives_a_pointer);
    tcase_add_test(tests, an_unlisted_format_is_not_accused);
}
