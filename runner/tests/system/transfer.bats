#!/usr/bin/env bats
# A broken upload or readback is reported as that, and not under the rule that a case tests.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

# run_with FAULT: generates the mips of a texture whose rows have 26, 13, 6, 3 and 1 bytes.
run_with() {
    cat >case.json <<'END'
{"name": "mips.narrow", "about": "A test.", "steps": [
  {"call": "CreateTexture2D", "as": "t", "desc": {"Width": 26, "Height": 6, "MipLevels": 0, "Format": "R8_UNORM",
   "BindFlags": ["RENDER_TARGET", "SHADER_RESOURCE"], "MiscFlags": ["GENERATE_MIPS"]}},
  {"fill": "t", "with": "noise"},
  {"call": "CreateShaderResourceView", "as": "view", "resource": "t"},
  {"call": "GenerateMips", "view": "view"},
  {"check": "view", "is": "generated"}]}
END
    run -1 env D3DCONFORM_TEST_FAULT="$1" "$FAST_RUNNER" run --driver "$BINARY_DIR/tests/faulty" --cases case.json
    run jq -r '.cases[].divergences[] | "\(.rule): \(.cause)"' results/results.json
}

@test "a broken upload is blamed" {
    run_with aligns_the_source_pitch
    assert_output "api.transfer: UpdateSubresource does not store the texels that it is given"
}

@test "a broken readback is blamed" {
    run_with maps_with_a_short_pitch
    assert_output "api.transfer: texels do not read back as written, by UpdateSubresource or as initial data"
}

@test "with sound transfers, the case's own rule is blamed" {
    run_with skips_the_last_level
    assert_output --regexp '^mips\.'
    refute_output --partial api.transfer
}
