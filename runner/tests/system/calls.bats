#!/usr/bin/env bats
# Generated call steps pass what a case wrote, and judge what comes back.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

CASES=$BATS_TEST_DIRNAME/calls.json

# run_changed JQ_FILTER: runs the getters' case with one step changed.
run_changed() {
    jq ".cases[1] | $1" "$CASES" >changed.json
    run -1 "$RUNNER" run --cases changed.json
}

@test "arguments reach the device" {
    run -0 "$RUNNER" run --cases "$CASES"
    assert_output --partial "2 passed, 0 failed, 0 skipped"
}

@test "a getter that gives another object diverges" {
    run_changed '.steps[2].StartSlot = 2'
    assert_output --partial 'PSGetSamplers gives the wrong ppSamplers'
    assert_output --partial 'expected  "sampler" in ppSamplers[0]'
    assert_output --partial 'actual    nothing'
}

@test "an object that a getter's step leaves out must be absent" {
    run_changed 'del(.steps[5].state)'
    assert_output --partial 'expected  nothing in ppBlendState'
}

@test "a wrong struct, constant or result is shown by its members and names" {
    run_changed '.steps[7].pRects[1].left = -5'
    assert_output --partial 'expected  {left: -5, top: 0, right: 3, bottom: 4} in pRects[1]'
    assert_output --partial 'actual    {left: -4, top: 0, right: 3, bottom: 4}'
    run_changed '.steps[9].pTopology = "POINTLIST"'
    assert_output --partial 'actual    LINESTRIP'
    run_changed '.steps[10].result = "10_1"'
    assert_output --partial 'expected  10_1 in result'
}

@test "data beyond the limit is the case's fault" {
    jq '.cases[0] | .steps[4].SrcRowPitch = -1' "$CASES" >huge.json
    run -1 "$RUNNER" run --cases huge.json
    assert_output --partial "the case is at fault, not the driver"
    assert_output --partial "the data would take 8192 MiB, and the limit is 256 MiB"
}

@test "a count of -1 is refused, except where it means D3D11_KEEP_*" {
    jq '.cases[1] | .steps = [{call: "PSSetShaderResources", NumViews: -1, ppShaderResourceViews: [null]}]' "$CASES" >huge.json
    run -2 "$RUNNER" list --cases huge.json
    assert_output --partial "ppShaderResourceViews would be 4294967295 long, and the limit is 4096"
    jq '.cases[1] | .steps = [{call: "OMSetRenderTargetsAndUnorderedAccessViews", NumRTVs: -1, NumUAVs: -1}]' "$CASES" >keep.json
    run -0 "$RUNNER" list --cases keep.json
}

@test "a colour that no texel could match is refused" {
    jq '.cases[0] | .steps[1].color[2] = "Infinity"' "$CASES" >infinite.json
    run -2 "$RUNNER" list --cases infinite.json
    assert_output --partial "a colour to check must be finite"
}

@test "S_OK without the new object is the driver's failure" {
    # shellcheck source=runner/tests/misbehaving/cases.bash
    source "$SOURCE_DIR/runner/tests/misbehaving/cases.bash"
    write_cases "$(step CREATES_NOTHING '"as": "texture"'), {\"fill\": \"texture\", \"with\": \"noise\"}"
    run -1 "$RUNNER" run --cases cases.json --driver "$BINARY_DIR/tests/misbehaving"
    assert_output --partial "CreateTexture2D returns S_OK and no object"
}
