# Compares what application.exe prints with and without the drop-in DLL.
# shellcheck source=layer/tests/harness/windows.bash
source "$SOURCE_DIR/layer/tests/harness/windows.bash"

# Makes the folders bare/ and layered/, each with application.exe. The second has the drop-in DLL too.
install_application() {
    mkdir bare layered
    cp "$WIN64_DIR/tests/application.exe" bare
    cp bare/application.exe "$WIN64_DIR/proxy/d3d11.dll" layered
}

run_both_applications() {
    wine bare/application.exe >bare.txt 2>bare.errors &
    wine layered/application.exe >layered.txt 2>layered.errors
    wait $!
}

assert_transparent() {
    D3DCONFORM_LOG=log run -0 in_wine_session run_both_applications
    diff bare.txt layered.txt
    assert_equal "$(grep -c 'a picture' bare.txt)" 3

    # Four devices, each of which ended, and the program's three mistakes, and nothing else.
    run -0 sed -E -e 's/^d3dconform: //' -e 's/ [^ ]+ active.*/ active/' \
        -e 's/^(summary[^:]*:|error: [^ ]+ [^ ]+( on [^ ]+)?).*/\1/' log
    assert_output - <<'END'
layer active
summary of device 1:
layer active
error: mips.view-format: ID3D11DeviceContext::GenerateMips on "mäp":
summary of device 2:
layer active
error: mips.view-format: ID3D11DeviceContext::GenerateMips on "mäp":
summary of device 3:
layer active
error: msaa.flip-model: D3D11CreateDeviceAndSwapChain:
summary of device 4:
END
}
