#!/usr/bin/env bats
# A call that removes a Direct3D 12 device spoils none of the cases after it.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/misbehaving/cases.bash
source "$SOURCE_DIR/runner/tests/misbehaving/cases.bash"

# run_removals ISOLATED. Cases run in order of name, so each valid case comes straight after a removal.
run_removals() {
    jq --argjson isolated "$1" '.matrix.view[0].isolated = $isolated' >cases.json <<'END'
{"name": "d3d12.removal", "about": "Invalid and valid views take turns.",
 "matrix": {"round": [1, 2], "view": [
   {"name": "invalid", "Format": "R8_TYPELESS", "findings": ["d3d12.default-view"]},
   {"name": "valid", "Format": "R8_UINT", "findings": [], "isolated": false}]},
 "device": {"api": "d3d12", "isolated": "$view.isolated"},
 "steps": [
   {"call": "CreateCommittedResource", "as": "map", "desc": {"Width": 8, "Format": "$view.Format"}},
   {"call": "CreateShaderResourceView", "resource": "map", "findings": "$view.findings"}]}
END
    "$RUNNER" run --jobs 1 --cases cases.json --driver "$BINARY_DIR/tests/removing"
}

@test "an isolated case may lose its device" {
    run -0 run_removals true
    assert_equal "$(statuses)" "Pass Pass Pass Pass"
    grep -F "removed by the invalid call" results/results.json
}

@test "any other removal costs only its own case" {
    run -1 run_removals false
    assert_output --partial "the device was removed in step 2"
    assert_equal "$(statuses)" "Crash Pass Crash Pass"
}
