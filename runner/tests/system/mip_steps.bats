#!/usr/bin/env bats
# What the mip and texel steps say when a case expects the wrong thing, or makes no sense.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/system/steps.bash
source "$BATS_TEST_DIRNAME/steps.bash"

# texture FORMAT: the steps that create the texture "t", with four mips and two slices, and its view "v".
texture() {
    cat <<END
{"call": "CreateTexture2D", "as": "t", "desc": {"Width": 8, "Height": 4, "MipLevels": 0, "ArraySize": 2,
 "Format": "$1", "BindFlags": ["RENDER_TARGET", "SHADER_RESOURCE"], "MiscFlags": "GENERATE_MIPS"}},
{"call": "CreateShaderResourceView", "as": "v", "resource": "t"}
END
}

RGBA=$(texture R8G8B8A8_UNORM | tr -d '\n')
GREY='{"fill": "t", "with": "color", "color": [0.4, 0.4, 0.4, 0.4]}'
NOISE='{"fill": "t", "with": "noise"}'
GENERATE='{"call": "GenerateMips", "view": "v"}'
GENERATED='{"check": "v", "is": "generated"}'
UNCHANGED='{"check": "t", "is": "unchanged"}'

@test "a mip that was not generated is reported with its texel" {
    run_steps 1 "$RGBA" "$GREY" '{"fill": "t", "with": "color", "color": [0.4, 1, 0.4, 0.4], "level": 2, "slice": 1}' \
        "$GENERATED"
    assert_says "102, the range around it" "255 in green of texel (0, 0, 0), mip 2, slice 1"
    run_steps 1 "$RGBA" "$NOISE" "$GENERATED"
    assert_says mips.levels-written "mip 1, slice 0"
}

@test "unchanged compares with what was last filled or remembered" {
    run_steps 1 "$RGBA" "$NOISE" "$GENERATE" '{"check": "t", "is": "unchanged", "slice": 1}'
    assert_says "as before" "mip 1, slice 1"
    run_steps 0 "$RGBA" "$NOISE" "$GENERATE" '{"remember": "t"}' "$GENERATE" "$UNCHANGED" "$GENERATED"
    assert_equal "$(result .status)" Pass
}

@test "a wrong colour is reported with its channel and the accepted range" {
    run_steps 1 "$RGBA" "$GREY" \
        '{"check": "t", "is": "color", "codes": [102, 102, 104, 102], "within": 1, "box": {"left": 3}}'
    assert_says "103 to 105" "102 in blue of texel (3, 0, 0)"
    run_steps 1 "$(texture R16_FLOAT)" '{"fill": "t", "with": "color", "color": [-2.5, 0, 0, 0]}' \
        '{"check": "t", "is": "color", "color": [2.5, 0, 0, 0]}'
    assert_says "2.5, as the case" "-2.5 in red"
}

@test "a change to the pipeline is named" {
    run_steps 1 '{"snapshot": "pipeline", "as": "s"}' '{"call": "RSSetViewports", "Width": 3, "Height": 2}' \
        '{"check": "s", "is": "still-bound"}'
    assert_says "nothing bound there" "viewport 0: 3x2"
}

@test "a readback requirement skips the case only if the mips that it names differ" {
    run_steps 1 "$RGBA" "$NOISE" "$GENERATE" '{"require": "readback", "texture": "t", "level": 0}' "$UNCHANGED"
    assert_says "as before" "mip 1, slice 0"
    run_steps 2 "$RGBA" "$NOISE" "$GENERATE" '{"require": "readback", "texture": "t"}' "$UNCHANGED"
    assert_says "1 skipped" "does not give the texture's texels back"
}

@test "a step that cannot be carried out is the case's fault" {
    run_steps 1 "$RGBA" "$UNCHANGED"
    assert_says "the case is at fault" "fill or remember them first"
    run_steps 1 "$RGBA" '{"fill": "t", "with": "noise", "level": 3, "levels": 2}'
    assert_says "the case is at fault" "the texture has 4"
    run_steps 1 "$RGBA" '{"fill": "t", "with": "noise", "format": "R8_UNORM"}'
    assert_says "the case is at fault" "colours of R8_UNORM"
    run_steps 1 "$RGBA" "$GREY" '{"check": "t", "is": "color", "color": [0.4, 0.4, 0.4, 0.4], "box": {"top": 2}}'
    assert_says "the case is at fault" "outside subresource 1"
    run_steps 1 "$RGBA" '{"call": "CreatePredicate", "as": "p"}' '{"call": "Begin", "predicate": "p"}' \
        '{"call": "End", "predicate": "p"}' '{"call": "SetPredication", "predicate": "p"}' "$GREY" "$GENERATED"
    assert_says "the case is at fault" "a predicate is set"
}

@test "a step without its colour is refused before the run" {
    run_steps 2 "$RGBA" '{"fill": "t", "with": "color"}'
    assert_says case.json:1 '"color" goes with'
    run_steps 2 "$RGBA" '{"check": "t", "is": "color"}'
    assert_says case.json:1 'either "color" or "codes"'
}
