#!/usr/bin/env bats
# The step that compares a buffer or a texture with a list of numbers.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/system/steps.bash
source "$SOURCE_DIR/runner/tests/system/steps.bash"

BUFFER='{"call": "CreateBuffer", "as": "b", "desc": {"ByteWidth": 16, "BindFlags": "VERTEX_BUFFER"},
    "initial_data": {"pSysMem": [{"uint32": [1, 2, 1]}, {"float": [0.5]}]}}'
TEXTURE='{"call": "CreateTexture2D", "as": "t",
    "desc": {"Width": 2, "Height": 2, "Format": "R8G8_UNORM", "BindFlags": "SHADER_RESOURCE"},
    "initial_data": {"pSysMem": {"uint8": [0, 255, 0, 255, 0, 255, 0, 128]}}}'

@test "numbers, ranges and null" {
    run_steps 0 "$BUFFER" '{"check": "b", "is": "values", "values": [1, [2, 3], 1, null]}' \
        '{"check": "b", "is": "values", "format": "R32_FLOAT", "first": 3, "values": [0.5]}'
    run_steps 1 "$BUFFER" '{"check": "b", "is": "values", "values": [1, [3, 4]]}'
    assert_says "3 to 4" "2 in x of element 1, read as R32_UINT"
}

@test "a repeated list reaches the last texel" {
    run_steps 0 "$TEXTURE" '{"check": "t", "is": "values", "values": [0, 1]}'
    run_steps 1 "$TEXTURE" '{"check": "t", "is": "values", "values": [0, 1], "repeat": true}'
    assert_says "128 in green of texel (1, 1, 0)"
}

@test "a list that does not fit is the case's fault" {
    run_steps 2 "$BUFFER" '{"check": "b", "is": "values", "values": [[2, 1]]}'
    assert_says "values[0] must be a number"
    run_steps 2 "$BUFFER" '{"check": "b", "is": "values", "values": [null]}'
    run_steps 1 "$BUFFER" '{"check": "b", "is": "values", "first": 4, "values": [1]}'
    assert_says "past the last of the 4 elements"
    run_steps 1 "$TEXTURE" '{"check": "t", "is": "values", "values": [0]}'
    assert_says "R8G8_UNORM needs 2 values"
}
