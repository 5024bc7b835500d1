#!/usr/bin/env bats
# Exported programs build with MinGW and exit as the suite's verdict says, on wined3d and on DXVK. The cases are a
# sample of every family, and a third of the examples of wrong pixels and crashes that docs/drivers.md gives.
# EXPORT_SAMPLE widens the sample, and takes all the examples.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/export/programs.bash
source "$SOURCE_DIR/runner/tests/export/programs.bash"

# The last column of the two generated tables.
# shellcheck disable=SC2016 # The backquotes are Markdown.
examples() {
    sed -n '/generate: \(pixels\|crash\) -->/,/End of the generated/s/.* | `\([^`]*\)` |$/\1/p' "$SOURCE_DIR/docs/drivers.md" |
        grep -v '^d3d12\.' | awk -v all="${EXPORT_SAMPLE:+1}" 'all || NR % 3 == 1'
}

# Wine takes a d3d11.dll from beside the program, if there is one.
run_programs() {
    local driver program
    for driver in wined3d dxvk; do
        for program in "$driver"/*.exe; do
            outcome_of "$(basename "$program" .exe)" wine "$program"
        done >"$driver.actual"
    done
}

@test "programs reach the suite's verdict on both drivers" {
    local name names cases=(--cases "$SOURCE_DIR/cases" --cases "$BATS_TEST_DIRNAME/../export/undefined_crash.json")
    precompile_windows
    # A run skips the cases that are left out on these drivers, so it gives no verdict to compare with.
    mapfile -t names < <({ examples; echo t.undefined-crash; sample_of_families "${EXPORT_SAMPLE:-1}" 'misuse|swap-chain|live\.limit'; } | sort -u)
    for name in "${names[@]}"; do
        "$FAST_RUNNER" export "$name" "${cases[@]}" >"$name.c"
        build_for_windows "$name"
    done
    mkdir wined3d dxvk
    cp ./*.exe wined3d
    cp ./*.exe "$DXVK_DIR"/{d3d11,dxgi}.dll dxvk
    "$FAST_RUNNER" with-wine bash -c "$(declare -f outcome_of run_programs); run_programs"

    run -1 "$FAST_RUNNER" run --target wine --out wined3d-suite "${cases[@]}" "${names[@]}"
    assert_same_outcomes wined3d-suite wined3d.actual
    run -1 "$FAST_RUNNER" run --target wine --driver "$DXVK_DIR" --out dxvk-suite "${cases[@]}" "${names[@]}"
    assert_same_outcomes dxvk-suite dxvk.actual
}
