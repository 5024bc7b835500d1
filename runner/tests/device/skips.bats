#!/usr/bin/env bats
# A case that needs what the built-in device lacks is skipped, and the reason names it.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

# run_steps STATUS STEPS: runs a case of these steps, and then a valid one on the same device.
run_steps() {
    jq -n "{cases: [{name: \"t.first\", steps: [$2]},
                    {name: \"t.second\", steps: [{call: \"GetFeatureLevel\", result: \"11_0\"}]}]}" >cases.json
    run "-$1" "$RUNNER" run --cases cases.json --jobs 1
    assert_equal "$(result_of t.second status)" Pass
}

result_of() {
    jq -r ".cases[] | select(.name == \"$1\") | .$2" results/results.json
}

assert_skipped_for() {
    assert_equal "$(result_of t.first status)" Skip
    assert_equal "$(result_of t.first reason)" "the built-in device lacks $1"
}

DRAW_TO_BUFFER='{call: "CreateBuffer", as: "buffer", desc: {ByteWidth: 16, BindFlags: "RENDER_TARGET"}},
    {call: "CreateRenderTargetView", as: "view", resource: "buffer",
     desc: {Format: "R32_FLOAT", ViewDimension: "BUFFER", Buffer: {NumElements: 4}}},
    {setup: "bind-target", view: "view", Width: 4, Height: 1}, {draw: "rectangle", color: [0, 0, 0, 0]}'

@test "a call that returns nothing does not pass when the device cannot carry it out" {
    run_steps 0 "$DRAW_TO_BUFFER"
    assert_skipped_for "drawing to a buffer, a dynamic texture or a video format"
}

@test "the E_NOTIMPL of something missing is not judged" {
    local query='call: "CheckMultisampleQualityLevels1", Format: "R8_UNORM", SampleCount: 4, Flags: 1'
    run_steps 0 "{$query}"
    assert_skipped_for "quality levels of tiled resources"
    run_steps 0 "{$query, returns: \"E_NOTIMPL\"}"
    assert_skipped_for "quality levels of tiled resources"
}

@test "a missing feature of a method is named" {
    run_steps 0 '{call: "CreateQuery", as: "time", desc: {Query: "TIMESTAMP"}}, {call: "End", pAsync: "time"},
        {call: "GetData", pAsync: "time", pData: {uint32: [0, 0]}}'
    assert_skipped_for "the data of timestamp, statistics and stream output queries"
}

@test "a failure in an earlier step stands" {
    run_steps 1 '{call: "GetFeatureLevel", result: "10_0"}, '"$DRAW_TO_BUFFER"
    assert_equal "$(result_of t.first status)" Fail
}

# shellcheck disable=SC2016 # The quotes are the message's.
NO_SHADERS='shader execution; run such cases with `d3dconform run --target wine`'
DISPATCH='{call: "CreateBuffer", as: "buffer", desc: {ByteWidth: 16, BindFlags: "UNORDERED_ACCESS"}, initial_data: "zeros"},
    {call: "CreateUnorderedAccessView", as: "uav", resource: "buffer",
     desc: {Format: "R32_UINT", ViewDimension: "BUFFER", Buffer: {NumElements: 4}}},
    {call: "CreateComputeShader", as: "shader", bytecode: "empty.cs_5_0.hlsl"}, {call: "CSSetShader", shader: "shader"},
    {call: "CSSetUnorderedAccessViews", ppUnorderedAccessViews: "uav"}, {call: "Dispatch"}'
BEFORE_DRAW='{setup: "bound-render-target", Width: 4, Height: 4}, {call: "IASetPrimitiveTopology", Topology: "TRIANGLELIST"},
    {call: "CreateVertexShader", as: "shader", bytecode: "generated.vs_4_0.hlsl"}, {call: "VSSetShader", shader: "shader"}'
DRAW='{call: "Draw", VertexCount: 3}'

@test "a dispatch passes, and a check of what it wrote is skipped" {
    run_steps 0 "$DISPATCH"
    assert_equal "$(result_of t.first status)" Pass
    run_steps 0 "$DISPATCH"', {check: "buffer", is: "values", values: [0]}'
    assert_skipped_for "$NO_SHADERS"
}

@test "what a draw wrote stays unknown in a copy, until it is overwritten" {
    local copy='{setup: "render-target", texture: "copy", as: "other", Width: 4, Height: 4},
        {call: "CopyResource", destination: "copy", source: "texture"}'
    local check='{check: "copy", is: "color", color: [0, 0, 0, 0]}'
    run_steps 0 "$BEFORE_DRAW, $DRAW, $copy, $check"
    assert_skipped_for "$NO_SHADERS"
    run_steps 0 "$BEFORE_DRAW, $DRAW, $copy, "'{fill: "copy", with: "color", color: [0, 0, 0, 0]}'", $check"
    assert_equal "$(result_of t.first status)" Pass
}

@test "the samples that a draw passed are unknown" {
    run_steps 0 "$BEFORE_DRAW"', {call: "CreateQuery", as: "query", desc: {Query: "OCCLUSION"}},
        {call: "Begin", pAsync: "query"}, '"$DRAW"', {call: "End", pAsync: "query"},
        {call: "GetData", pAsync: "query", pData: {uint32: [0, 0]}}'
    assert_skipped_for "$NO_SHADERS"
}
