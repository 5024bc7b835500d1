#!/usr/bin/env bats
# --fail-on-output with the Vulkan validation layer beneath DXVK.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

CAUSE=msaa.resolve.typeless.both.r8g8b8a8_unorm

# In one worker, the first two patterns run before the cause and the last one after it.
run_with_validation() {
    VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation DXVK_DEBUG=markers "$FAST_RUNNER" run --target wine --driver "$DXVK_DIR" \
        --jobs 1 --fail-on-output VUID mips.format.11_0.r8g8b8a8_unorm mips.cube.11_0.32 $CAUSE texture.transfer "$@"
}

@test "a validation error fails the case that causes it and not the cases around it, and a baseline can list it" {
    run -1 run_with_validation
    # Depending on its version, the layer also objects to how DXVK creates its device.
    assert_equal "$(grep -v ^_device-release, results/failures.csv)" "$CAUSE,Fail"
    run -0 jq -r '.cases[] | select(.name != "_device-release" and (.output // "" | contains("VUID"))) | .name' results/results.json
    assert_output $CAUSE
    run -0 jq -r ".cases[] | select(.name == \"$CAUSE\") | .divergences[] | .rule, .actual" results/results.json
    assert_line --index 0 api.driver-output
    assert_line --index 1 --partial VUID-VkImageMemoryBarrier2-oldLayout-01211
    assert_line --index 1 --partial "name = $CAUSE: resolved"

    "$FAST_RUNNER" baseline results --out baseline.txt
    run -0 run_with_validation --baseline baseline.txt
}
