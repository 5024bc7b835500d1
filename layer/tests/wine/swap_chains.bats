#!/usr/bin/env bats
# The checks of swap chains, through Wine's DXGI.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=layer/tests/windows/swap_chains.bash
source "$SOURCE_DIR/layer/tests/windows/swap_chains.bash"

@test "every way to make a swap chain is checked once, and only for an attached device" {
    install_swap_chains
    WITH_D3D12=1 assert_swap_chains_checked
}
