#!/usr/bin/env bats
# The drop-in d3d11.dll in front of DXVK's.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=layer/tests/windows/transparency.bash
source "$SOURCE_DIR/layer/tests/windows/transparency.bash"
# shellcheck source=layer/tests/windows/lifetimes.bash
source "$SOURCE_DIR/layer/tests/windows/lifetimes.bash"
# shellcheck source=layer/tests/windows/swap_chains.bash
source "$SOURCE_DIR/layer/tests/windows/swap_chains.bash"
# shellcheck source=layer/tests/windows/mistakes.bash
source "$SOURCE_DIR/layer/tests/windows/mistakes.bash"

@test "a program sees no difference" {
    install_application
    cp "$DXVK_DIR"/*.dll bare
    cp bare/dxgi.dll layered
    D3DCONFORM_DRIVER=$DXVK_DIR assert_transparent
    grep -F "info:  DXVK: " layered.errors
}

@test "every way to make a swap chain is checked once, and only for an attached device" {
    install_swap_chains
    cp "$DXVK_DIR"/*.dll bare
    cp bare/dxgi.dll layered
    D3DCONFORM_DRIVER=$DXVK_DIR WITH_SWAP_CHAIN3=1 assert_swap_chains_checked
}

@test "mistakes with mapping, queries, threads, swap chains and references are reported" {
    cp "$DXVK_DIR/dxgi.dll" .
    D3DCONFORM_DRIVER=$DXVK_DIR assert_lifetimes_reported
}

@test "each mistake from a bug report gets Microsoft's id, and its corrected form is silent" {
    cp "$DXVK_DIR/dxgi.dll" .
    # DXVK reports MapOnDefaultTextures, with which this one is no mistake.
    D3DCONFORM_DRIVER=$DXVK_DIR assert_mistakes_reported default_texture_with_cpu_access
}
