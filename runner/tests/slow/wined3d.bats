#!/usr/bin/env bats
# The whole suite on wined3d and vkd3d.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=layer/tests/harness/windows.bash
source "$SOURCE_DIR/layer/tests/harness/windows.bash"

DRIVERS=$SOURCE_DIR/expected/drivers

@test "the suite runs as the baselines say" {
    run_suite_on_wine --baseline "$DRIVERS/wined3d-8.0" --baseline "$DRIVERS/vkd3d-1.6"
    assert_equal "$(grep ,Missing, results/results.csv)" ""
    for name in mips.silent-format.11_0.r8g8b8a8_uint msaa.quality.number-of-levels.4 \
        msaa.positions.mask.standard.11_0.4 minmip.target.resource; do
        grep "^$name,Pass," results/results.csv
    done

    assert_run_matched_baselines
}
