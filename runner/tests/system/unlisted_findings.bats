#!/usr/bin/env bats
# A case that was written before a rule existed does not list its findings, and must not fail a driver for that.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

# write_case [JQ_FILTER]: a valid case, changed by the filter.
write_case() {
    jq "${1:-.}" >case.json <<'END'
{"name": "mips.stored", "steps": [
  {"call": "CreateTexture2D", "as": "texture",
   "desc": {"Width": 8, "Height": 8, "MipLevels": 0, "Format": "R8G8B8A8_UNORM",
            "BindFlags": ["RENDER_TARGET", "SHADER_RESOURCE"], "MiscFlags": "GENERATE_MIPS"}},
  {"call": "CreateShaderResourceView", "as": "view", "resource": "texture"},
  {"fill": "texture", "with": "noise"},
  {"call": "GenerateMips", "view": "view"},
  {"check": "view", "is": "generated"}]}
END
}

WARNED='.device.portability = "9_1" | .steps[0].desc.Width = 4096'
IGNORED='.steps[0].desc.MiscFlags = 0'
REFUSED='.steps[0].desc.Width = 0'

result() {
    jq -r ".cases[0] | $1" results/results.json
}

@test "an unlisted finding is a note" {
    write_case "$WARNED"
    run -0 "$RUNNER" run --cases case.json
    assert_equal "$(result .status)" Pass
    run -0 result '.notes["unlisted finding portability.texture-size"]'
    assert_output --regexp '^step 1: .+'
}

@test "--strict-findings makes it a failure of the layer, and the rerun command keeps the option" {
    write_case "$WARNED"
    run -1 "$RUNNER" run --cases case.json --strict-findings
    assert_output --partial "run --strict-findings --cases case.json"
    assert_equal "$(result '.divergences[] | .side + " " + .rule')" "layer portability.texture-size"
}

@test "a case that judges the layer is always strict" {
    write_case "$WARNED"' | .judges = "layer"'
    run -1 "$RUNNER" run --cases case.json
    assert_equal "$(result '.divergences[] | .side + " " + .rule')" "layer portability.texture-size"
}

@test "a listed finding must still be raised" {
    write_case '.steps[3].findings = ["mips.single-level"]'
    run -1 "$RUNNER" run --cases case.json
    assert_equal "$(result '.divergences[].cause')" "the layer does not raise this finding"
}

@test "a call that enforce mode stops for an unlisted rule is not the driver's failure" {
    for change in "$IGNORED" "$REFUSED"; do
        write_case "$change"
        "$RUNNER" run --cases case.json || true
        assert_equal "$(result '[.status, (.divergences | length)] | @tsv')" $'Skip\t0'
        run -0 result .reason
        assert_output --regexp '^enforce mode stopped a call in step [14] for [a-z]+\.'

        run -1 "$RUNNER" run --cases case.json --strict-findings
        assert_equal "$(result '[.divergences[].side] | unique[]')" layer
    done
}

@test "a second reason to stop a call that the case expects to be stopped is only a note" {
    write_case '.steps = [.steps[0] | .desc.Width = 0 | .returns = "E_INVALIDARG"] | .judges = "layer"'
    run -1 "$RUNNER" run --cases case.json
    write_case ".steps = [.steps[0] | .desc.Width = 0 | .desc.BindFlags = 0 | .returns = \"E_INVALIDARG\" |
                          .findings = [\"$(result '.divergences[0].rule')\"]]"
    run -0 "$RUNNER" run --cases case.json
    assert_equal "$(result '[.status, (.notes | length > 0)] | @tsv')" $'Pass\ttrue'
}

@test "the layer is muted during the runner's own calls" {
    # The staging copy that "remember" makes is as far beyond the portability level as the texture itself.
    write_case '.device.portability = "9_1" | .steps[0].desc = {Width: 4096, Format: "R8G8B8A8_UNORM"} |
                .steps = [.steps[0], {remember: "texture"}]'
    run -1 "$RUNNER" run --cases case.json --strict-findings
    assert_equal "$(result '[.divergences[].step] | unique[]')" 1
}
