#!/usr/bin/env bats
# The drop-in d3d11.dll beside a program that was not changed, on wined3d.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=layer/tests/windows/transparency.bash
source "$SOURCE_DIR/layer/tests/windows/transparency.bash"

@test "a program sees no difference" {
    install_application
    assert_transparent
}

# The programs run at once and share a log. None releases its device, so each summary comes at exit.
run_with_three_drivers() {
    D3DCONFORM_DRIVER=$WIN64_DIR/tests/awkward_driver.dll wine layered/application.exe debug >awkward 2>&1 &
    D3DCONFORM_DRIVER=nøne.dll wine layered/application.exe debug >missing 2>&1 &
    D3DCONFORM_DRIVER=layered wine layered/application.exe debug >itself 2>&1 &
    wait
}

@test "any driver setting leaves the program its debug messages" {
    install_application
    D3DCONFORM_JSON=jśon run -0 in_wine_session run_with_three_drivers
    assert_equal "$(grep -c '^{"type":"summary".*1 error.*}$' jśon)" 3

    local -A expected=(
        [awkward]=$'got flags 2\r\nthe awkward driver got flags 0\r\n'
        [missing]='cannot use "nøne.dll" as the driver: Module not found. Ignoring D3DCONFORM_DRIVER'
        [itself]='cannot use "layered" as the driver: it is the layer itself.'
    )
    for driver in "${!expected[@]}"; do
        run -0 cat "$driver"
        assert_output --partial "${expected[$driver]}"
        assert_output --partial "d3dconform: error: mips.view-format"
        assert_output --partial "message 277: mips.view-format"
        assert_output --partial "The device's reference count is "
    done
}

copy_wines_dll() {
    cp "$WINEPREFIX/drive_c/windows/system32/d3d11.dll" wine.dll
}

@test "it exports all that Wine's DLL does" {
    run -0 in_wine_session copy_wines_dll
    run -0 exports wine.dll
    assert_line D3D11CoreRegisterLayers
    run -0 comm -23 <(exports wine.dll) <(exports "$WIN64_DIR/proxy/d3d11.dll")
    assert_output ""
}
