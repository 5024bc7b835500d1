#!/usr/bin/env bats
# What the multisample and drawing steps say when a case expects the wrong thing, or makes no sense.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/system/steps.bash
source "$BATS_TEST_DIRNAME/steps.bash"

# texture NAME SIZE COUNT QUALITY: a quality of -1 is the standard pattern.
texture() {
    cat <<END
{"call": "CreateTexture2D", "as": "$1", "desc": {"Width": $2, "Height": $2, "Format": "R8G8B8A8_UNORM",
 "BindFlags": ["RENDER_TARGET", "SHADER_RESOURCE"], "SampleDesc": {"Count": $3, "Quality": $4}}}
END
}

VIEW='{"call": "CreateRenderTargetView", "as": "view", "resource": "t"}'
DRAW='{"draw": "noise", "into": "view"}'
MEAN='{"check": "r", "is": "mean", "of": "view"}'

@test "wrong sample positions are reported with the measured ones" {
    run_steps 1 "$(texture t 128 2 -1)" '{"check": "t", "is": "sampled-at", "positions": [[-4, -4], [4, 4]]}'
    assert_says "(4,4) (-4,-4)"
    run_steps 1 "$(texture t 128 2 -1)" \
        '{"check": "t", "is": "sampled-at", "by": "load", "positions": [[4, 4], [4, 4]]}'
    assert_says "(4,4) (-4,-4)"
    run_steps 1 "$(texture t 4 2 -1)" '{"check": "t", "is": "reported-at", "positions": [[0, 0], [0, 0]]}'
    assert_says "(4,4) (-4,-4)"
}

@test "a step that cannot be carried out says what it needs" {
    run_steps 1 "$(texture t 128 4 -1)" '{"check": "t", "is": "sampled-at", "positions": [[0, 0]]}'
    assert_says "1 positions for 4 samples"
    run_steps 1 "$(texture t 64 4 -1)" '{"check": "t", "is": "filled-top-left"}'
    assert_says "128x128 render target"
    run_steps 1 "$(texture t 8 1 0)" "$VIEW" "$DRAW"
    assert_says "a multisampled view"
    run_steps 1 "$(texture t 8 4 0)" "$(texture r 8 1 0)" "$VIEW" "$MEAN"
    assert_says "a mean needs noise"
}

@test "a wrong mean or render target is reported" {
    run_steps 1 "$(texture t 8 4 0)" "$(texture r 8 1 0)" "$VIEW" "$DRAW" '{"fill": "r", "with": "checker"}' "$MEAN"
    assert_says "not the mean of its samples"
    run_steps 1 "$(texture t 8 1 0)" "$VIEW" '{"call": "OMGetRenderTargets", "views": ["view"]}'
    assert_says 'expected  "view" in ppRenderTargetViews[0]' "actual    nothing"
}

@test "a wrong number of quality levels is reported" {
    run_steps 1 '{"call": "CheckMultisampleQualityLevels", "Format": "R8G8B8A8_UNORM", "SampleCount": 4,
        "levels": {"one_of": [0, "untouched"]}}'
    assert_says "0 levels or the output untouched"
    run_steps 1 '{"call": "CheckMultisampleQualityLevels", "Format": "R8G8B8A8_UNORM", "SampleCount": 3, "at_least": 1}'
    assert_says "3 samples are not offered"
}

@test "a sweep reports where it diverged" {
    run_steps 1 '{"sweep": "query", "Format": "R8G8B8A8_UNORM", "counts": [0, 1, 2, 3, 4, 8, 16], "levels": 0}'
    assert_says "at count 8; and 1 more"
    run_steps 1 '{"sweep": "creation", "Format": "R8G8B8A8_UNORM", "BindFlags": "RENDER_TARGET", "counts": [3, 4],
        "where": "offered", "quality": "center", "result": "FAILED"}'
    assert_says "S_OK at Count 4, Quality CENTER_MULTISAMPLE_PATTERN"
    run_steps 1 '{"sweep": "support", "Format": "R8_UINT", "resolves": true}'
    assert_says "MULTISAMPLE_RESOLVE is clear"
}

@test "a sweep that makes no sense is refused before the run" {
    run_steps 2 '{"sweep": "query", "Format": "R8G8B8A8_UNORM", "counts": [1]}'
    assert_says '"levels" or both'
    run_steps 2 '{"sweep": "family", "Format": "A8_UNORM"}'
    assert_says "A8_UNORM has no typeless parent"
}

@test "a vendor's pattern is reported and not judged" {
    run_steps 0 '{"measure": "vendor-patterns", "Format": "R8G8B8A8_UNORM", "standard": [[4, 4], [-4, -4]]}' \
        '{"measure": "vendor-patterns", "Format": "R8G8B8A8_UNORM", "standard": [[1, 1]]}'
    run -0 result '.notes[]'
    assert_line "the standard pattern"
    assert_line "not the standard pattern: (0,0)"
}
