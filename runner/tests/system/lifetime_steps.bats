#!/usr/bin/env bats
# The steps for other devices, Release, threads and swap chains.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/system/steps.bash
source "$SOURCE_DIR/runner/tests/system/steps.bash"

OTHER='{"call": "D3D11CreateDevice", "as": "other"}'
FOREIGN='{"call": "CreateTexture2D", "device": "other", "as": "t", "desc": {"Width": 2, "Format": "R8_UNORM", "BindFlags": "SHADER_RESOURCE"}}'
SWAP_CHAIN='{"call": "CreateSwapChain", "as": "s", "desc": {"BufferCount": 3, "SwapEffect": "FLIP_SEQUENTIAL"}},
    {"call": "GetBuffer", "as": "b", "swap_chain": "s"}, {"call": "CreateRenderTargetView", "as": "v", "resource": "b"}'

@test "the suite's cases of these steps pass under the sanitizers" {
    run -0 "$RUNNER" run --strict-findings --jobs 1 --cases "$SOURCE_DIR/cases/swap-chain" --cases "$SOURCE_DIR/cases/live" \
        --cases "$SOURCE_DIR/cases/misuse" --cases "$SOURCE_DIR/cases/threads"
    assert_output --partial "0 failed, 1 skipped"
}

@test "a released object cannot be named again" {
    run_steps 2 "$OTHER" '{"call": "Release", "object": "other"}' '{"call": "Release", "object": "OTHER"}'
    assert_says 'step 3, object: an earlier step releases "OTHER"'
    run_steps 2 '{"setup": "unexecuted-context"}' '{"call": "Release", "object": "default-context"}' '{"call": "Flush"}'
    assert_says 'step 3: an earlier step releases "default-context"'
    run_steps 2 '{"call": "CheckMultisampleQualityLevels", "as": "q", "Format": "R8_UNORM", "SampleCount": 4}' \
        '{"call": "Release", "object": "q"}'
    assert_says "is a query's answer, not a Direct3D object"
}

@test "the runner's own steps refuse the objects of another device" {
    run_steps 2 "$OTHER" "$FOREIGN" '{"fill": "t", "with": "noise"}'
    assert_says 'step 3: "t" is from a device that the case creates'
    run_steps 2 "$OTHER" '{"call": "CreateDeferredContext", "device": "other", "as": "default-context"}' '{"threads": "locked"}'
    assert_says 'step 3: "default-context" is from a device that the case creates'
}

@test "what another built-in device lacks gives Skip" {
    run_steps 2 "$OTHER" '{"call": "CreateDeferredContext", "device": "other", "as": "d"}' \
        '{"call": "Release", "object": "other"}' '{"call": "TiledResourceBarrier", "context": "d"}'
    assert_equal "$(result .reason)" "the built-in device lacks ID3D11DeviceContext2::TiledResourceBarrier"
}

@test "a report at exit names the leaked object, and leaves out the runner's own device" {
    run_steps 0 "$OTHER" "$FOREIGN" '{"report": "at-exit"}'
    assert_regex "$(result '.notes["unlisted finding live.at-exit"]')" "alive, with 1 object .*: 1 "
    run_steps 1 '{"report": "at-exit", "findings": ["live.at-exit"]}'
    assert_says "the layer does not raise this finding"
}

@test "a call that bypasses the layer raises nothing" {
    run_steps 1 '{"call": "GenerateMips", "view": null, "bypass_layer": true, "findings": ["mips.null-view"]}'
    assert_says "the layer does not raise this finding"
}

@test "a back buffer can be checked, and Present rotates it to the end" {
    local clear='{"call": "ClearRenderTargetView", "view": "v", "color": [1, 0, 0, 1]}'
    local present='{"call": "Present", "swap_chain": "s"}' is_red='"is": "color", "color": [1, 0, 0, 1]'
    run_steps 0 "$SWAP_CHAIN" "$clear" "{\"check\": \"b\", $is_red}" '{"check": "b", "is": "as-created"}' "$present" \
        '{"call": "GetBuffer", "as": "last", "swap_chain": "s", "Buffer": 2}' "{\"check\": \"last\", $is_red}"
    run_steps 1 "$SWAP_CHAIN" "$clear" "$present" "{\"check\": \"b\", $is_red}"
    assert_says "a texel has the wrong colour"
}

@test "a swap chain counts towards a case's memory" {
    run_steps 2 '{"call": "CreateSwapChainForHwnd", "desc": {"Width": 16384, "Height": 16384}}'
    assert_says "512 MiB"
    run_steps 2 "$SWAP_CHAIN" '{"call": "ResizeBuffers", "swap_chain": "s", "Width": 4096, "Height": 4096}'
    assert_says "512 MiB"
}

@test "the model outlasts these steps, and leaves out a swap chain's buffers" {
    run_steps 0 '{"setup": "render-target", "Width": 2}' '{"call": "ClearRenderTargetView", "view": "target", "color": [1, 0, 0, 1]}' \
        '{"call": "Release", "object": "target"}' "$OTHER" "$SWAP_CHAIN" '{"call": "Present", "swap_chain": "s"}' \
        '{"hold": "samplers", "count": 1}' '{"check": "texture", "is": "modelled"}'
    run_steps 1 "$SWAP_CHAIN" '{"check": "b", "is": "modelled"}'
    assert_says "the case is at fault" "a swap chain's buffer"
}
