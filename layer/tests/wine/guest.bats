#!/usr/bin/env bats
# The drop-in d3d11.dll in a program that catches faults, and in enforce mode, on wined3d.

# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

run_application() {
    cp "$WIN64_DIR/tests/application.exe" "$WIN64_DIR/proxy/d3d11.dll" .
    run -0 "$FAST_RUNNER" with-wine wine application.exe "$@"
}

@test "a program that catches faults in creation and in a hooked method is still checked" {
    run_application faults
    assert_output --partial "caught a fault in creation"
    assert_output --partial "caught a fault in a method"
    assert_output --partial "error: mips.view-format"
}

@test "enforce mode refuses a swap chain with DXGI_ERROR_INVALID_CALL" {
    D3DCONFORM_MODE=enforce run_application flip
    assert_output --partial "error: msaa.flip-model"
    assert_output --partial "&context): 887a0001"
}
