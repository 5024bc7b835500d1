#!/usr/bin/env bats
# On wined3d, a texture, view or msaa case neither passes nor fails without evidence.

# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

assert_result() {
    run -0 grep "^$1," results/results.csv
    assert_output --partial "$1,$2,"
}

@test "a refusal is skipped on a driver that lacks the format" {
    run -0 "$FAST_RUNNER" run --target wine texture.block-size
    assert_result texture.block-size.pairs.r8g8_b8g8_unorm Skip
    assert_result texture.block-size.partial.bc1_unorm Pass
}

@test "an outcome that is not recorded on Windows only warns" {
    run -0 "$FAST_RUNNER" run --target wine view.array-range.inside msaa.targets.mismatch.depth.fewer
    assert_result view.array-range.inside.1d Warn
    assert_result view.array-range.inside.2d Pass
    assert_result msaa.targets.mismatch.depth.fewer Warn
}
