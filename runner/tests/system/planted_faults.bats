#!/usr/bin/env bats
# Proof that the cases can fail: each fault that is planted in runner/tests/faulty is caught, under the right rule.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

# catches FAMILY LIST: each fault in that list turns the case that it names from Pass to Fail. A warning is not enough.
catches() {
    local command=("$FAST_RUNNER" run --jobs 1 --driver "$BINARY_DIR/tests/faulty" --cases "$SOURCE_DIR/cases/$1")
    local fault name names
    "$BINARY_DIR/tests/list_faults" "$BINARY_DIR/tests/faulty/llvmpipe.so" "$2" >faults
    assert_equal "$(wc -l <faults)" "$(grep -c '^ *FAULT(' "$SOURCE_DIR/runner/tests/faulty/$2.c")"

    mapfile -t names < <(cut -d ' ' -f 2 faults)
    run -0 "${command[@]}" "${names[@]}" --out sound
    while read -r fault name; do
        assert_equal "no fault: $(status_of "$name" sound)" "no fault: Pass"
        D3DCONFORM_TEST_FAULT=$fault run "${command[@]}" "$name" --out "$fault"
        assert_equal "$fault: $(status_of "$name" "$fault"), exit status $status" "$fault: Fail, exit status 1"
    done <faults
}

# status_of CASE FOLDER
status_of() {
    awk -F, -v name="$1" '$1 == name {print $2}' "$2/results.csv"
}

@test "each fault in mip generation fails its named case" {
    catches mips mip_faults
}

@test "each fault in multisampling fails its named case" {
    catches msaa multisample_faults
}

@test "each fault in copies, updates and maps fails its named case" {
    catches copy copy_faults
    catches update update_faults
    catches map map_faults
}

@test "each fault in clears fails its named case" {
    catches clear clear_faults
}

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

@test "a broken upload is blamed, and not the rule that the case tests" {
    run_with aligns_the_source_pitch
    assert_output "api.transfer: UpdateSubresource does not store the texels that it is given"
}

@test "a broken readback is blamed, and not the rule that the case tests" {
    run_with maps_with_a_short_pitch
    assert_output "api.transfer: texels do not read back as written, by UpdateSubresource or as initial data"
}

@test "with sound transfers, the case's own rule is blamed" {
    run_with skips_the_last_mip
    assert_output --regexp '^mips\.'
    refute_output --partial api.transfer
}
