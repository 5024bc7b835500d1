#!/usr/bin/env bats
# Exported programs, built for Linux, reach the suite's verdict on the built-in device. EXPORT_SAMPLE widens the sample.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/export/programs.bash
source "$SOURCE_DIR/runner/tests/export/programs.bash"

export DEVICE_LIBRARY=$SOURCE_DIR/build/native/lib/d3dconform/llvmpipe.so

setup_file() {
    precompile_linux
}

# agrees_with_run EXPORTER OPTION...: for the cases in the file `names`.
agrees_with_run() {
    local name names
    mapfile -t names <names
    run "$FAST_RUNNER" run --jobs 1 --out suite "${@:2}" "${names[@]}"
    ((status < 2)) || assert_success
    for name in $(judged_cases suite); do
        "$1" export "$name" "${@:2}" >"$name.c"
        build_for_linux "$name"
        outcome_of "$name" "./$name"
    done >actual
    assert_same_outcomes suite actual
}

@test "a sample of every family" {
    # The stand-in for Windows has no threads.
    sample_of_families "${EXPORT_SAMPLE:-2}" threads >names
    agrees_with_run "$FAST_RUNNER"
}

@test "each kind of verdict, each kind of argument, and names that are not C" {
    local cases=(--cases "$BATS_TEST_DIRNAME/../export/cases.json" --cases "$BATS_TEST_DIRNAME/calls.json")
    "$FAST_RUNNER" list "${cases[@]}" >names
    agrees_with_run "$RUNNER" "${cases[@]}"
    assert_equal "$(cut -d ' ' -f 2 actual | sort -u | xargs)" "Fail Pass Skip Warn"
    run cat t.wrong-result.c
    assert_output --partial "Source: Own source."
    run cat t.wrong-color.documented.out t.absent-object.out
    assert_output --partial "red of texel (1, 0, 0): expected 255 to 255, actual 254"
    assert_output --partial '"texture" was not created'
}

# refuses STEPS MESSAGE
refuses() {
    echo "{\"name\": \"t.a\", \"about\": \"A.\", \"steps\": [$1]}" >case.json
    run -2 --separate-stderr "$RUNNER" export --cases case.json T.A
    assert_output ""
    # shellcheck disable=SC2154 # Bats sets $stderr.
    assert_regex "$stderr" "case.json:1: case t.a cannot be exported: $2"
}

@test "a case that cannot be exported says why" {
    local texture='{"setup": "mip-texture", "Width": 8, "Height": 8, "Format": "R8_UNORM"}'
    local query='{"call": "CheckMultisampleQualityLevels", "as": "q", "Format": "R8_UNORM", "SampleCount": 4}'
    refuses "$texture, "'{"check": "texture", "is": "unchanged"}' "step 2: nothing is known"
    refuses "$texture, "'{"fill": "texture", "with": "noise", "level": 20}' "step 2: it names a mip"
    refuses "$query, "'{"call": "Draw", "VertexCount": "q.levels"}' 'step 2: "VertexCount" is a query'
    echo 'float4 main() : SV_Target { return 1; }' >own.ps_4_0.hlsl
    refuses '{"call": "CreatePixelShader", "bytecode": "own.ps_4_0.hlsl"}' "step 1: a program needs the bytecode of own"
    run -2 "$RUNNER" export --cases "$SOURCE_DIR/cases/d3d12" d3d12.resource.no-output
    assert_output --partial "only Direct3D 11"
}

@test "a name that is not one case's is refused" {
    local cases=(--cases "$BATS_TEST_DIRNAME/../export/cases.json")
    run -2 "$RUNNER" export "${cases[@]}" t.wrong-color
    assert_output --partial "such as t.wrong-color.documented"
    run -2 "$RUNNER" export "${cases[@]}" t.wrong-outptu
    assert_output --partial 'did you mean "t.wrong-output"'
    run -2 "$RUNNER" export "${cases[@]}"
}
