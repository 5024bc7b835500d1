#!/usr/bin/env bats
# Whatever a driver does after an undefined call is a warning, and spoils no other case.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/misbehaving/cases.bash
source "$SOURCE_DIR/runner/tests/misbehaving/cases.bash"

MISBEHAVING=(--driver "$BINARY_DIR/tests/misbehaving" --cases cases.json --jobs 1)
UNDEFINED='"undefined": true'

@test "no way of going wrong after an undefined call fails the driver" {
    write_cases "$(step CRASHES "$UNDEFINED")" "$(step ABORTS "$UNDEFINED")" "$(step EXITS "$UNDEFINED")" \
        "$(step LOSES_DEVICE "$UNDEFINED")" "$(step CRASHES_AT_CLEAN_UP "$UNDEFINED")" \
        "$(step LOSES_DEVICE_AT_READBACK "$UNDEFINED, \"as\": \"t\""), {\"remember\": \"t\"}" \
        "$(step BEHAVES "$UNDEFINED"), $(step CRASHES)" "$(step POISONS "$UNDEFINED"), $(step BEHAVES)"
    run -0 "$RUNNER" run "${MISBEHAVING[@]}"
    assert_equal "$(statuses)" "Warn Warn Warn Warn Warn Warn Warn Warn"
    run jq -r '.cases[0, 4, 5] | .divergences[-1].actual' results/results.json
    assert_line -n 0 "signal 11 (SIGSEGV) in step 1"
    assert_line -n 1 "signal 11 (SIGSEGV) while releasing the case's objects"
    assert_line -n 2 --partial "the device was removed in step 2"
}

@test "a hang after an undefined call is a warning" {
    write_cases "$(step HANGS "$UNDEFINED")"
    run -0 "$RUNNER" run "${MISBEHAVING[@]}" --timeout 1
    assert_equal "$(statuses)" Warn
}

@test "an undefined call excuses nothing before it, and nothing of the layer's" {
    write_cases "$(step FAILS), $(step CRASHES "$UNDEFINED")" "$(step CRASHES), $(step BEHAVES "$UNDEFINED")" \
        "$(step BEHAVES "$UNDEFINED, \"findings\": [\"msaa.full-chain\"]"), $(step CRASHES)"
    run -1 "$RUNNER" run "${MISBEHAVING[@]}"
    assert_equal "$(statuses)" "Fail Crash Fail"
}

@test "a case with an undefined call spoils no other, and inherits nothing" {
    write_cases "$(step POISONS "$UNDEFINED")" "$(step POISONS)" "$(step BEHAVES "$UNDEFINED")"
    run -0 "$RUNNER" run "${MISBEHAVING[@]}"
    assert_equal "$(statuses)" "Pass Pass Pass"
}

@test "a call that enforce mode stops is not undefined" {
    write_cases "$(step BEHAVES '"as": "t"'),
        {\"call\": \"ResolveSubresource\", \"destination\": \"t\", \"source\": \"t\", \"Format\": \"UNKNOWN\",
         \"findings\": [\"resolve.single-sampled-source\", \"resolve.format\"]}, $(step CRASHES)"
    run -1 "$RUNNER" run "${MISBEHAVING[@]}"
    assert_equal "$(statuses)" Crash
}

@test "a driver may lose its device over GenerateMips for an integer format, but not for a supported one" {
    MISBEHAVE=removed-by-mips run -1 "$RUNNER" run --driver "$BINARY_DIR/tests/misbehaving" --jobs 1 \
        --cases "$SOURCE_DIR/cases/mips" mips.format.11_0.r8g8b8a8_unorm mips.silent-format.11_0.r8g8b8a8_uint \
        mips.typeless-integer.10_0.r8g8b8a8_sint
    assert_equal "$(statuses)" "Crash Pass Pass"
    assert_equal "$(jq '[.cases[].notes.device | values] | length' results/results.json)" 2
}
