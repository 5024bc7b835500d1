/* The quick test for plain textures must accept nothing about which the rules would speak. */
#include "layer/rules/multisample.h"
#include "layer/rules/plain_texture.h"
#include "layer/rules/texture.h"
#include "layer/tests/rules/fixtures.h"

/* `usual`, or now and then one of the others. */
#define PICK(seed, usual, ...)                                                                               \
    (random_below(seed, 6)                                                                                   \
         ? (UINT)(usual)                                                                                     \
         : ((const UINT[]){__VA_ARGS__})[random_below(seed, COUNT_OF(((const UINT[]){__VA_ARGS__})))])

static UINT pick_side(uint64_t *seed)
{
    return PICK(seed, 1U << random_below(seed, 14), 0, 3, 6, 255, 8193, 16384, 16385, UINT32_MAX);
}

static D3D11_TEXTURE2D_DESC pick_description(uint64_t *seed)
{
    static const UINT bind_flags[] = {READ,        DRAW, DEPTH, READ | DRAW, READ | DEPTH, READ | UNORDERED,
                                      DRAW | DEPTH};
    D3D11_TEXTURE2D_DESC desc = {.Format = (DXGI_FORMAT)random_below(seed, DC_FORMAT_COUNT + 2)};
    desc.Width = pick_side(seed);
    desc.Height = pick_side(seed);
    desc.MipLevels = random_below(seed, 17);
    desc.ArraySize = PICK(seed, 1, 0, 6, 2049);
    desc.SampleDesc.Count = PICK(seed, 1, 0, 4);
    desc.SampleDesc.Quality = PICK(seed, 0, 1);
    desc.Usage = (D3D11_USAGE)PICK(seed, random_below(seed, 2), D3D11_USAGE_DYNAMIC, D3D11_USAGE_STAGING, 4);
    desc.BindFlags = random_below(seed, 6) ? bind_flags[random_below(seed, COUNT_OF(bind_flags))]
                                           : random_below(seed, 0x200);
    desc.CPUAccessFlags = PICK(seed, 0, D3D11_CPU_ACCESS_READ, 1);
    desc.MiscFlags = random_below(seed, 6) ? GENERATE * random_below(seed, 2) : 1U << random_below(seed, 12);
    return desc;
}

START_TEST(a_plain_texture_raises_nothing)
{
    static const struct {
        D3D_FEATURE_LEVEL feature_level, portability_level;
        bool has_plain_textures;
    } devices[] = {{AT(11_0), .has_plain_textures = true},
                   {AT(12_1), .has_plain_textures = true},
                   {AT(10_1)},
                   {AT(11_1), FOR(9_1)}};
    struct dc_device_facts device = plain_device(devices[_i].feature_level, devices[_i].portability_level);
    dc_list_plain_textures(&device);
    const D3D11_SUBRESOURCE_DATA data = {"texels", UINT32_MAX, 0};
    uint64_t seed = 7;
    unsigned plain_count = 0;
    for (int i = 0; i < 500000; i++) {
        const D3D11_TEXTURE2D_DESC desc = pick_description(&seed);
        if (!dc_is_plain_texture(&device, &desc))
            continue;
        plain_count++;
        struct dc_resource_facts texture = dc_texture2d_facts(&desc);
        texture.mip_levels = dc_mip_count(&texture); /* Or the data would get a finding. */
        struct dc_findings findings;
        dc_findings_init(&findings);
        dc_check_texture(&device, &texture, &data, &findings);
        if (findings.count || dc_asks_for_multisampling(desc.SampleDesc))
            ck_abort_msg("description %d: %s", i,
                         findings.count ? findings.items[0].message : "multisampled");
    }
    ck_assert(devices[_i].has_plain_textures ? plain_count > 5000 : plain_count == 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_plain_texture_raises_nothing, 0, 4);
}
