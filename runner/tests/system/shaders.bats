#!/usr/bin/env bats
# Cases name shader files, and the suite's DXBC files are those of its HLSL.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/system/steps.bash
source "$BATS_TEST_DIRNAME/steps.bash"

SHADERS=$SOURCE_DIR/cases/shaders

# create STATUS BYTECODE: runs a case that makes a vertex shader of this JSON value.
create() {
    run_steps "$1" "{\"call\": \"CreateVertexShader\", \"bytecode\": $2}"
}

@test "each DXBC file was built from the present HLSL; if not, run ./dev shaders" {
    cd "$SOURCE_DIR"
    run -0 diff <(sha256sum cases/shaders/*.{dxbc,hlsl} | sort) <(sort -u "$SHADERS/SHA256SUMS")
    run -0 diff <(basename -s .hlsl "$SHADERS"/*.hlsl) <(basename -s .dxbc "$SHADERS"/*.dxbc)
}

@test "a shader beside the case file hides an installed one, and is part of the run's identity" {
    create 0 '"position.vs_4_0.hlsl"'
    installed=$(jq -er '.. | .cases_digest? // empty' results/results.json)
    cp "$SHADERS/position.vs_4_0.dxbc" .
    create 0 '"position.vs_4_0.hlsl"'
    assert_equal "$(jq -r '.. | .cases_digest? // empty' results/results.json)" "$installed"
    cp "$SHADERS/position.vs_5_0.dxbc" position.vs_4_0.dxbc
    create 0 '"position.vs_4_0.hlsl"'
    assert_not_equal "$(jq -r '.. | .cases_digest? // empty' results/results.json)" "$installed"
}

@test "explain shows a shader's name and not its bytes" {
    create 0 '{"shader": "position.vs_4_0.dxbc", "keep_checksum": true}'
    run -0 "$RUNNER" explain t --cases case.json
    assert_output --partial 'CreateVertexShader(bytecode: position.vs_4_0.dxbc with keep_checksum: true)'
}

@test "the built-in device skips a shader that has only its source" {
    cp "$SHADERS/position.vs_4_0.hlsl" mine.vs_4_0.hlsl
    create 2 '"mine.vs_4_0.hlsl"'
    assert_equal "$(result .status)" Skip
    assert_says 'mine.vs_4_0.hlsl has no .dxbc file'
}

@test "a mistake in naming or patching a shader stops the run" {
    create 2 '"absent.hlsl"'
    assert_says 'case.json:1: case t, step 1, bytecode: there is no shader "absent.hlsl"'
    create 2 '"position"'
    assert_says 'must end in .hlsl or .dxbc'
    create 2 '{"shader": 4}'
    assert_says 'must be a file name'
    touch plain.hlsl empty.dxbc
    create 2 '"plain.hlsl"'
    assert_says 'must give the profile'
    create 2 '"empty.dxbc"'
    assert_says 'the file is empty'
    create 2 '{"shader": "position.vs_4_0.hlsl", "length": 100000}'
    assert_says '"length" is 100000'
    create 2 '{"shader": "position.vs_4_0.hlsl", "patches": {"offset": -1, "data": {"uint8": 1}}}'
    assert_says 'a patch goes past the end'
    create 2 '{"shader": "position.vs_4_0.hlsl", "patches": {"chunk": "SHEX", "offset": 0, "data": "zeros"}}'
    assert_says 'no chunk called "SHEX"'
}
