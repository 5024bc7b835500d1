#!/usr/bin/env bats
# A shader without a DXBC file is built by the target's compiler.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

# shellcheck disable=SC2016 # The runner expands the axis.
@test "the driver gets the compiled shader, and a shader that does not compile skips its case" {
    printf '\xef\xbb\xbffloat4 main() : SV_Target\r\n{ return 1; }\r\n' >good.ps_4_0.hlsl
    echo 'float4 main() : SV_Target { return undeclared; }' >bad.ps_4_0.hlsl
    echo '{"name": "t", "matrix": {"shader": ["good.ps_4_0.hlsl", "bad.ps_4_0.hlsl"]}, "steps": [
        {"call": "CreatePixelShader", "bytecode": "$shader"},
        {"call": "CreateVertexShader", "bytecode": "$shader", "returns": "E_INVALIDARG",
         "findings": ["bytecode.stage"]}]}' >case.json
    run -0 "$FAST_RUNNER" run --target wine --layer enforce --strict-findings --cases case.json
    assert_output --partial '1 passed, 0 failed, 1 skipped'
    run -0 jq -r '.cases[] | select(.status == "Skip") | .reason' results/results.json
    assert_output --regexp 'cannot build bad.ps_4_0.hlsl: .*undeclared'
}
