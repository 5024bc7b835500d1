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

@test "a missing method that returns nothing does not pass" {
    run_steps 0 '{call: "DrawAuto"}'
    assert_skipped_for ID3D11DeviceContext::DrawAuto
}

@test "a missing method's E_NOTIMPL is not judged" {
    run_steps 0 '{call: "CreateDeferredContext", as: "deferred"}'
    assert_skipped_for ID3D11Device::CreateDeferredContext
    run_steps 0 '{call: "CreateDeferredContext", returns: "E_NOTIMPL"}'
    assert_skipped_for ID3D11Device::CreateDeferredContext
}

@test "a missing feature of a method is named" {
    run_steps 0 '{call: "CreateQuery", as: "time", desc: {Query: "TIMESTAMP"}}, {call: "End", pAsync: "time"},
        {call: "GetData", pAsync: "time", pData: {uint32: [0, 0]}}'
    assert_skipped_for "the data of timestamp, statistics and stream output queries"
}

@test "a failure in an earlier step stands" {
    run_steps 1 '{call: "GetFeatureLevel", result: "10_0"}, {call: "DrawAuto"}'
    assert_equal "$(result_of t.first status)" Fail
}

@test "a dispatch passes without a shader, and is skipped with one" {
    run_steps 0 '{call: "Dispatch"}'
    assert_equal "$(result_of t.first status)" Pass
    run_steps 0 '{call: "CreateComputeShader", as: "shader", bytecode: "empty.cs_5_0.hlsl"},
                 {call: "CSSetShader", shader: "shader"}, {call: "Dispatch"}'
    assert_skipped_for "running a shader"
}
