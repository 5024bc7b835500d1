#!/usr/bin/env bats
# Proof that the cases with shaders can fail: each fault in runner/tests/faulty_dxvk fails the case that it names.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=layer/tests/harness/windows.bash
source "$SOURCE_DIR/layer/tests/harness/windows.bash"

# The DLL plants each fault during its own case, so one process serves for all of them.
run_without_and_with_faults() {
    local names
    mapfile -t names < <(cut -d ' ' -f 2 faults)
    "$FAST_RUNNER" run --target wine --driver driver --in-process --out sound "${names[@]}" || true
    D3DCONFORM_TEST_FAULT=each "$FAST_RUNNER" run --target wine --driver driver --in-process --out faulty "${names[@]}" || true
}

# result_of CASE FOLDER FILTER
result_of() {
    jq -r --arg name "$1" ".cases[] | select(.name == \$name) | $3" "$2/results.json"
}

@test "each fault turns its case from Pass to Fail, for wrong pixels" {
    local sources=("$SOURCE_DIR"/runner/tests/faulty_dxvk/*_faults.c) fault name
    cat "${sources[@]}" | tr -d ' \n' | grep -oP 'FAULT\(\w+,\K\w+,"[^"]+' | sed 's/,"/ /' >faults
    assert_equal "$(cut -d ' ' -f 2 faults | sort -u | wc -l)" "$(cat "${sources[@]}" | grep -c '^ *FAULT(')"
    mkdir driver
    cp "$WIN64_DIR/tests/faulty_dxvk/d3d11.dll" "$DXVK_DIR/dxgi.dll" driver
    cp "$DXVK_DIR/d3d11.dll" driver/dxvk_d3d11.dll
    export FAST_RUNNER
    run -0 in_wine_session run_without_and_with_faults

    while read -r fault name; do
        echo "$fault $(result_of "$name" sound .status) $(result_of "$name" faulty '"\(.status) \(.divergences[0].impact)"')"
    done <faults >verdicts
    assert_equal "$(grep -v ' Pass Fail pixels$' verdicts)" ""

    run result_of sampling.mip.view.texture2d faulty '.divergences[0] | .expected, .actual'
    assert_line -n 0 --regexp 'from mip 3 of the resource, for SampleLevel at \(.*\), LOD 2\.'
    assert_line -n 1 --partial 'which looks like a blend of mips 3 to 4 of the resource'
}
