#!/usr/bin/env bats
# wined3d's Vulkan renderer pads the rows of a mapped texture to 4 bytes, but has Vulkan write them without padding.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

@test "rows that are no multiple of 4 bytes fail, and other rows pass" {
    WINE_D3D_CONFIG=renderer=vulkan run -1 "$FAST_RUNNER" run --target wine --jobs 1 \
        update.bytes.short-rows.3.r8_unorm 'map.bytes.pitches.short-rows.6.*'
    run cut -d , -f 1,2 results/results.csv
    assert_line update.bytes.short-rows.3.r8_unorm,Fail
    assert_line map.bytes.pitches.short-rows.6.r8_unorm,Fail
    assert_line map.bytes.pitches.short-rows.6.r8g8_unorm,Pass
}
