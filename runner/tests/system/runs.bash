# Two ways to get a run, for the tests of the commands that read runs.

# record OUT [OPTIONS] CASE...: writes a run with made-up results. runner/tests/report/made_up_run.c has the syntax.
record() {
    "$BINARY_DIR/tests/made_up_run" "$@"
}

# The rest runs real cases on the misbehaving driver. Each test starts with four that pass, in cases.json.

# Widths that the misbehaving driver answers to.
PASSES=100
# shellcheck disable=SC2034 # baseline.bats uses it.
CRASHES=101
FAILS=106

# one_case NAME FEATURE-LEVEL WIDTH
one_case() {
    jq -n --arg name "$1" --arg level "$2" --argjson width "$3" '{$name, about: "A test.", device: {$level}, steps: [
        {call: "CreateTexture2D", desc: {Width: $width, Height: 1, MipLevels: 1, Format: "R8G8B8A8_UNORM",
                                         BindFlags: ["SHADER_RESOURCE"]}}]}'
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    {
        one_case high.one 11_0 $PASSES
        one_case high.two 10_0 $PASSES
        one_case low.one 9_3 $PASSES
        one_case low.two 9_3 $PASSES
    } | jq -s . >cases.json
}

run_cases() {
    "$RUNNER" run --cases cases.json --driver "$BINARY_DIR/tests/misbehaving" --jobs 1 "$@"
}

run_up_to_9_3() {
    MISBEHAVE=up-to-9_3 run_cases "$@"
}

make_first_case_fail() {
    edit cases.json ".[0].steps[0].desc.Width = $FAILS"
}

# edit FILE JQ-FILTER
edit() {
    jq "$2" "$1" >edited.json
    mv edited.json "$1"
}
