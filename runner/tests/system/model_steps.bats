#!/usr/bin/env bats
# The check that compares a resource with its model: what it reports, and what it refuses to judge.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/system/steps.bash
source "$SOURCE_DIR/runner/tests/system/steps.bash"

TEXTURE='{"setup": "noise-2d", "as": "t", "BindFlags": ["RENDER_TARGET", "SHADER_RESOURCE"]}'
DYNAMIC='{"setup": "noise-buffer", "as": "t", "Usage": "DYNAMIC", "CPUAccessFlags": "WRITE"}'
CHECK='{"check": "t", "is": "modelled"}'

# judges_nothing STEP...: after these steps, the check blames the case.
judges_nothing() {
    run_steps 1 "$@" "$CHECK"
    assert_equal "$(result '.divergences[0].side')" case
    assert_says 'nothing is known of "t"'
}

@test "a failure names the texel, its bytes and the call that wrote them, and dumps both images" {
    D3DCONFORM_TEST_FAULT=loses_a_stencil_bit run -1 "$FAST_RUNNER" run --driver "$BINARY_DIR/tests/faulty" \
        --cases "$SOURCE_DIR/cases/copy" --dump dump copy.bytes.depth.from-staging.d24_unorm_s8_uint
    assert_equal "$(result '.divergences[0].rule')" api.contents
    assert_regex "$(result '.divergences[0].expected')" '^bytes( ..){4}, last written in step 3: CopySubresourceRegion'
    assert_regex "$(result '.divergences[0].actual')" 'in texel \([0-9]+, 0, 0\) of mip 0, slice 1; [0-9]+ of 117 texels'
    assert_equal "$(result '.divergences[0].dump | length')" 4
}

@test "the check does not pass when it knows nothing" {
    judges_nothing '{"call": "CreateBuffer", "as": "t", "desc": {"ByteWidth": 4, "BindFlags": "VERTEX_BUFFER"}}'
    judges_nothing "$TEXTURE" '{"call": "DiscardResource", "resource": "t"}'
    judges_nothing "$DYNAMIC" '{"call": "Map", "resource": "t", "MapType": "WRITE_DISCARD"}' \
        '{"call": "Unmap", "resource": "t"}'
    judges_nothing "$TEXTURE" '{"call": "UpdateSubresource", "destination": "t", "pDstBox": {"right": 14},
        "findings": ["update.box"]}'
}

@test "a deferred box with an offset is unknown until the case says whether the driver has command lists" {
    local steps=('{"call": "CreateDeferredContext", "as": "d"}'
        '{"call": "CreateBuffer", "as": "t", "desc": {"ByteWidth": 8, "BindFlags": "VERTEX_BUFFER"}}'
        '{"call": "UpdateSubresource", "destination": "t", "pDstBox": {"left": 4, "right": 8}, "context": "d",
          "pSrcData": {"noise": 1}}'
        '{"call": "FinishCommandList", "as": "l", "context": "d"}' '{"call": "ExecuteCommandList", "list": "l"}')
    judges_nothing "${steps[@]}"
    run_steps 0 '{"require": "option", "name": "DriverCommandLists"}' "${steps[@]}" "$CHECK"
    assert_equal "$(result .status)" Pass
}

@test "the model follows a fill of some mips" {
    run_steps 0 '{"setup": "mip-texture", "as": "t", "Width": 9, "Height": 5}' \
        '{"fill": "t", "with": "noise", "level": 1, "levels": 2}' "$CHECK"
    assert_equal "$(result .status)" Pass
}

@test "what cannot be checked or written says why" {
    run_steps 1 '{"call": "CreateBuffer", "as": "t", "desc": {"ByteWidth": 16777217, "BindFlags": "VERTEX_BUFFER"}}' "$CHECK"
    assert_says "larger than 16 MiB"
    run_steps 1 "$TEXTURE" '{"check": "t", "is": "modelled", "through": "map"}'
    assert_says "cannot be mapped for reading"
    run_steps 1 "$DYNAMIC" '{"write": "t", "MapType": "WRITE_DISCARD", "box": {"right": 209}, "data": "zeros"}'
    assert_says "must lie within"
    run_steps 2 "$DYNAMIC" '{"write": "t", "MapType": "WRITE_DISCARD", "data": [{"noise": 1}, {"uint8": 1}]}'
    assert_says "nothing can follow it"
    run_steps 2 "$TEXTURE" '{"call": "ReadFromSubresource", "source": "t", "pDstData": {"noise": 1}}'
    assert_says "noise is only for data that is written"
}

@test "a deferred context named default-context gets the calls that name no context" {
    local steps=(
        '{"call": "CreateBuffer", "as": "buffer", "desc": {"ByteWidth": 4}, "initial_data": {"pSysMem": {"uint32": [1]}}}'
        '{"setup": "unexecuted-context"}'
        '{"call": "UpdateSubresource", "destination": "buffer", "pSrcData": {"uint32": [2]}}'
        '{"check": "buffer", "is": "values", "values": [1]}'
        '{"check": "buffer", "is": "modelled"}'
    )
    run_steps 0 "${steps[@]}"
    assert_equal "$(result .status)" Pass
    run_steps 1 "${steps[@]/unexecuted-context/empty-arguments}"
    assert_says "a buffer holds the wrong value"
}
