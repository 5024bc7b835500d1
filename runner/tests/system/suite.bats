#!/usr/bin/env bats
# The whole suite passes on the built-in device, and stops passing when a case or the layer is wrong.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

MIP_FORMATS=$SOURCE_DIR/cases/mips/formats.json
INTEGER_CASE=mips.silent-format.11_0.r8g8b8a8_uint
RESULTS=$BATS_FILE_TMPDIR/results

# The tests share one run. The first of them judges its exit status.
setup_file() {
    local status=0
    "$FAST_RUNNER" run --strict-findings --out "$RESULTS" >"$BATS_FILE_TMPDIR/output" 2>&1 || status=$?
    export SUITE_STATUS=$status
}

# notes_of CASE
notes_of() {
    jq -r --arg name "$1" '.cases[] | select(.name == $name) | .notes | to_entries[] | "\(.key): \(.value)"' \
        "$RESULTS/results.json"
}

@test "every case passes or is skipped" {
    cat "$BATS_FILE_TMPDIR/output"
    assert_equal "$SUITE_STATUS" 0
    assert_equal "$(cut -d, -f2 "$RESULTS/results.csv" | sort -u)" $'Pass\nSkip'
    diff <("$FAST_RUNNER" list) <(cut -d, -f1 "$RESULTS/results.csv")
}

# A device that offered less would pass by skipping.
@test "the skipped cases are exactly those of suite_skips.txt" {
    diff <(grep '^[^#]' "$BATS_TEST_DIRNAME/suite_skips.txt" | xargs "$FAST_RUNNER" list | sort) \
        <(awk -F, '$2 == "Skip" {print $1}' "$RESULTS/results.csv" | sort)
}

# `rules --coverage` also counts the cases that are skipped.
@test "each rule of the layer is raised by a case that passes here, and kept by another" {
    "$FAST_RUNNER" rules --coverage | awk '$2 == "yes" {print $1}' | sort >checked
    (($(wc -l <checked) > 400))
    for use in raises passes; do
        run -0 comm -23 checked <(jq -r ".cases[] | select(.status == \"Pass\") | .${use}[]?" "$RESULTS/results.json" | sort -u)
        assert_output ""
    done
}

@test "the results name the mip filter of each texture" {
    # The first texture has even sizes, and the second odd ones.
    run -0 notes_of mips.two-textures
    assert_line -n 0 "filter: box"
    assert_line -n 1 --regexp '^filter at step [0-9]+: area-weighted$'
}

@test "the results show what became of NaN and infinity" {
    run -0 notes_of mips.non-finite.r32_float
    assert_line "first texel of level 0, slice 0: NaN"
    assert_line "last texel of level 0, slice 0: infinity"
}

@test "the project's baselines name only cases and rules that exist" {
    for baseline in "$SOURCE_DIR"/expected/drivers/*/; do
        run -0 "$FAST_RUNNER" run mips.two-textures --baseline "$baseline"
        assert_equal "$(jq -c '.stale // []' results/results.json)" '[]'
    done
}

@test "a changed expectation is reported in full" {
    jq '(.. | objects | select(.call == "GenerateMips" and .findings == ["mips.view-format"])).findings +=
        ["mips.single-level"]' "$MIP_FORMATS" >changed.json
    run -1 "$RUNNER" run --cases changed.json $INTEGER_CASE
    assert_line "Fail $INTEGER_CASE"
    assert_output --partial "GenerateMips(view: view)"
    assert_output --partial "expected  mips.view-format, mips.single-level"
    assert_output --partial "actual    mips.view-format ("
    assert_output --partial "rule      mips.single-level"
    assert_output --partial "run --cases changed.json --out results/rerun $INTEGER_CASE"
}

@test "a rule that the layer lost is reported in full" {
    run -1 "$BINARY_DIR/bin/d3dconform_forgetful" run --cases "$MIP_FORMATS" $INTEGER_CASE
    assert_line "Fail $INTEGER_CASE"
    assert_output --partial "The layer diverged"
    assert_output --partial "GenerateMips(view: view)"
    assert_output --partial "expected  mips.view-format"
    assert_output --partial "actual    no finding"
    assert_output --partial "rule      mips.view-format"
    assert_output --partial "--out results/rerun $INTEGER_CASE"
}
