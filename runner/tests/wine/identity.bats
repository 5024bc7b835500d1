#!/usr/bin/env bats
# Under Wine, a run names the driver that really ran, and the party that really failed.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/misbehaving/cases.bash
source "$SOURCE_DIR/runner/tests/misbehaving/cases.bash"

export LIBGL_ALWAYS_SOFTWARE=1 VK_ICD_FILENAMES=/usr/share/vulkan/icd.d/lvp_icd.x86_64.json
WINE_RUN=("$FAST_RUNNER" run --target wine --jobs 1 --cases cases.json)

# One case for each API.
write_both_apis() {
    write_cases "$(step BEHAVES)"
    jq '. + [{name: "t.d3d12", about: "A test.", device: {api: "d3d12"},
        steps: [{call: "CreateCommittedResource", desc: {Width: 8, Format: "R8_UINT"}}]}]' cases.json >both.json
    mv both.json cases.json
}

driver() {
    jq -r ".drivers[] | select(.api == \"$1\") | $2" results/results.json
}

@test "wined3d is named on OpenGL, and vkd3d on Vulkan" {
    write_both_apis
    run -0 "${WINE_RUN[@]}"
    assert_regex "$(driver d3d11 .backend)" '^OpenGL: llvmpipe.*Mesa [0-9]'
    assert_regex "$(driver d3d12 .backend)" '^Vulkan: llvmpipe.*Mesa [0-9]'
    assert_regex "$(driver d3d11 '.files["wined3d.dll"]')" '^[0-9a-f]{64}$'
    assert_regex "$(driver d3d12 '.files["d3d12.dll"]')" '^[0-9a-f]{64}$'
}

@test "the rerun command tests the same driver, and reveals no other variable" {
    write_cases "$(step BEHAVES)"
    WINE_D3D_CONFIG="renderer=vulkan; csmt=1" API_TOKEN=secret run -0 "${WINE_RUN[@]}"
    assert_regex "$(driver d3d11 .backend)" '^Vulkan: llvmpipe.*Mesa [0-9]'
    rerun=$(jq -r .rerun results/results.json)
    refute_regex "$rerun" 'secret|WINEPREFIX|WINEDLLOVERRIDES'
    run -0 env -u VK_ICD_FILENAMES sh -c "$rerun t.0"
    assert_equal "$(jq .drivers results/rerun/results.json)" "$(jq .drivers results/results.json)"
}

@test "DXVK is named with its Vulkan driver and the hashes of its DLLs" {
    [[ -e $DXVK_DIR/d3d11.dll ]] || skip "./dev test --full gets DXVK"
    write_cases "$(step BEHAVES)"
    run -0 "${WINE_RUN[@]}" --driver "$DXVK_DIR"
    assert_regex "$(driver d3d11 .backend)" '^Vulkan: llvmpipe.*Mesa [0-9]'
    assert_equal "$(driver d3d11 '.files | to_entries[] | "\(.value)  \(.key)"')" \
        "$(cd "$DXVK_DIR" && sha256sum d3d11.dll dxgi.dll)"
}

@test "a call through NULL is reported with its caller" {
    write_cases "$(step CALLS_NULL)"
    run -1 "${WINE_RUN[@]}" --driver "$WIN64_DIR/tests/misbehaving"
    assert_output --regexp 'at address 0, called from d3d11\.dll\+0x[0-9A-F]{1,6} in step 1'
}

@test "the end of Wine's server is no crash of the driver" {
    write_cases "$(step BEHAVES)" "$(step HANGS)" "$(step BEHAVES)"
    mkdir tmp
    TMPDIR=$PWD/tmp "${WINE_RUN[@]}" --driver "$WIN64_DIR/tests/misbehaving" >output 2>&1 3>&- &
    runner=$!
    until [[ -e hanging ]]; do
        kill -0 "$runner"
        sleep 0.05
    done
    WINEPREFIX=$(echo "$PWD"/tmp/d3dconform-wine-*/prefix) wineserver --kill=9
    status=0
    wait "$runner" || status=$?
    assert_equal "$status" 2
    assert_equal "$(statuses)" "Pass Missing Missing"
}
