#!/usr/bin/env bats
# The steps for resources and views notice a wrong answer, and refuse what they cannot do safely.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/system/steps.bash
source "$BATS_TEST_DIRNAME/steps.bash"

# texture DIMENSION DESCRIPTION
texture() {
    echo "{\"call\": \"CreateTexture$1\", \"as\": \"t\", \"desc\": $2}"
}

READABLE=$(texture 2D '{"Width": 8, "Height": 8, "MipLevels": 0, "Format": "R8_UNORM", "BindFlags": "SHADER_RESOURCE"}')
FILL='{"fill": "t", "with": "noise"}'

@test "a wrong description is reported with the real one" {
    run_steps 1 "$READABLE" '{"check": "t", "is": "as-created", "MipLevels": 3}'
    assert_says "8x8x1, MipLevels 4"
    run_steps 1 "$READABLE" '{"call": "CreateShaderResourceView", "as": "v", "resource": "t"}' \
        '{"check": "v", "is": "described", "desc": {"ViewDimension": "TEXTURECUBE", "TextureCube": {}}}'
    assert_says "TEXTURE2D of R8_UNORM, MostDetailedMip 0, MipLevels 4"
}

@test "wrong format support is reported by the names of its flags" {
    run_steps 1 '{"call": "CheckFormatSupport", "Format": "BC1_UNORM", "set": ["MIP", "MIP_AUTOGEN", "0x80000000"]}'
    assert_says "MIP_AUTOGEN | 0x80000000 set for BC1_UNORM"
    run_steps 1 '{"call": "CheckFeatureSupport", "Format": "BC1_UNORM", "clear": "MIP"}'
    assert_says "MIP clear for BC1_UNORM"
    run_steps 0 '{"call": "CheckFormatSupport", "Format": "BC1_UNORM", "clear": "MIP", "only_warns": true}'
    assert_equal "$(result .status)" Warn
    run_steps 2 '{"call": "CheckFormatSupport", "Format": "R8_UNORM", "set": "MIP", "clear": -1}'
    assert_says "in both"
}

@test "a description may be NULL" {
    for dimension in 1D 2D 3D; do
        run_steps 0 '{"call": "CreateTexture'$dimension'", "desc": null, "returns": "E_INVALIDARG",
            "findings": ["texture.null-desc"]}'
        assert_equal "$(result .status)" Pass
    done
}

@test "a resource past the limit is refused before the run" {
    run_steps 2 "$(texture 2D '{"Width": 16384, "Height": 16384, "Format": "R8G8_UNORM"}')"
    assert_says "512 MiB, and the limit is 256"
    run_steps 2 "$(texture 3D '{"Width": -1, "Height": -1, "Depth": -1, "Format": -1}')"
    assert_says "the limit is 256"
    run_steps 2 "$(texture 1D '{"Width": 1, "MipLevels": -1, "ArraySize": -1, "Format": "R8_UNORM"}')"
    assert_says subresources
    run_steps 2 '{"call": "CreateBuffer", "desc": {"ByteWidth": 268435457}}'
    assert_says "the limit is 256 MiB"
}

@test "filling a staging texture works even if it is only for reading" {
    run_steps 0 "$(texture 2D '{"Width": 12, "Height": 8, "MipLevels": 3, "Format": "R8_UNORM", "Usage": "STAGING",
        "BindFlags": 0, "CPUAccessFlags": "READ"}')" "$FILL" '{"check": "t", "is": "unchanged"}'
}

@test "filling a multisampled or dynamic texture is the case's fault" {
    run_steps 1 "$(texture 2D '{"Width": 8, "Height": 8, "Format": "R8_UNORM", "SampleDesc": {"Count": 4},
        "BindFlags": "RENDER_TARGET"}')" "$FILL"
    assert_says "The case diverged"
    run_steps 1 "$(texture 2D '{"Width": 8, "Height": 8, "Format": "R8_UNORM", "Usage": "DYNAMIC", "BindFlags": 8,
        "CPUAccessFlags": "WRITE"}')" "$FILL"
    assert_says "The case diverged" "UpdateSubresource cannot write"
}

@test "a requirement says what the device lacks or has" {
    run_steps 2 '{"require": "format-support", "Format": "BC1_UNORM", "set": ["MIP", "RENDER_TARGET"]}'
    assert_equal "$(result .reason)" "BC1_UNORM lacks RENDER_TARGET on this device"
    run_steps 2 '{"require": "format-support", "Format": "BC1_UNORM", "clear": ["MIP", "RENDER_TARGET"]}'
    assert_equal "$(result .reason)" "BC1_UNORM has MIP on this device"
    run_steps 2 '{"require": "power-of-two-limits"}'
    assert_equal "$(result .reason)" "this device reports FullNonPow2TextureSupport"
}

@test "a driver without sharing gets no pass for refusing a wrong kind of it" {
    sharing=(run --driver "$BINARY_DIR/tests/misbehaving" --jobs 1 --cases "$SOURCE_DIR/cases/texture" texture.sharing)
    MISBEHAVE=no-sharing run -0 "$RUNNER" "${sharing[@]}"
    assert_equal "$(cut -d, -f2 results/results.csv | xargs)" "Skip Skip Pass Pass"
    run -0 "$RUNNER" "${sharing[@]}"
    assert_equal "$(cut -d, -f2 results/results.csv | xargs)" "Pass Pass Pass Pass"
}
