#!/usr/bin/env bats
# Generated call steps on a real driver.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

@test "calls of every kind pass on wined3d" {
    run -0 "$FAST_RUNNER" run --target wine --jobs 1 --cases "$BATS_TEST_DIRNAME/calls.json" \
        --cases "$BATS_TEST_DIRNAME/../system/calls.json"
    assert_output --partial "5 passed, 0 failed, 0 skipped"
}
