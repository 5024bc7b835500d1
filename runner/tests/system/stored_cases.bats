#!/usr/bin/env bats
# Cases that were written for release 0.1.0 still load, and end as they did then. The sample in cases-0.1.0 has every
# step of that release, with each of its keys, nested keys, words and null values.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

SAMPLE=$BATS_TEST_DIRNAME/cases-0.1.0

@test "the cases of 0.1.0 have the same names" {
    run -0 "$RUNNER" list --cases "$SAMPLE/cases.json"
    assert_output "$(cut -d, -f1 "$SAMPLE/outcomes.csv")"
}

@test "the cases of 0.1.0 have the same outcomes" {
    # One case fails on purpose. Those that were skipped may run once the built-in device can do more.
    run -1 "$RUNNER" run --cases "$SAMPLE/cases.json"
    cut -d, -f1,2 results/results.csv >outcomes.csv
    run -1 grep -vxFf outcomes.csv <(grep -v ',Skip$' "$SAMPLE/outcomes.csv")
    assert_output ''
}
