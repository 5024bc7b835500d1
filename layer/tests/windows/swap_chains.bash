# Runs swap_chains.exe without the layer, under the drop-in DLL, and with the layer attached by the program.
# shellcheck source=layer/tests/harness/windows.bash
source "$SOURCE_DIR/layer/tests/harness/windows.bash"

# Makes the folders bare/ and layered/, each with swap_chains.exe. The second has the drop-in DLL too.
install_swap_chains() {
    mkdir bare layered
    cp "$WIN64_DIR/tests/swap_chains.exe" bare
    cp bare/swap_chains.exe "$WIN64_DIR/proxy/d3d11.dll" layered
}

run_swap_chains() {
    exec 2>errors
    wine bare/swap_chains.exe >bare.txt
    wine layered/swap_chains.exe >report.txt
    D3DCONFORM_MODE=enforce wine layered/swap_chains.exe >enforce.txt
    D3DCONFORM_MODE=enforce wine bare/swap_chains.exe attach ${WITH_D3D12:+d3d12} >attached.txt
}

# assert_enforced FILE LAST_LINES
assert_enforced() {
    local resize1=$'ResizeBuffers1: INVALID_CALL; swap-chain.resize-buffers1\n'
    diff - <(tr -d '\r' <"$1") <<END
4x: S_OK;
shared: S_OK; swap-chain.usage
flip with one buffer: INVALID_CALL; swap-chain.buffer-count
no window: INVALID_CALL; swap-chain.null-argument
flip: S_OK;
sRGB flip: INVALID_CALL; swap-chain.flip-format
through IDXGIDevice: INVALID_CALL; swap-chain.flip-format
4x flip: INVALID_CALL; msaa.flip-model
no format: E_INVALIDARG; swap-chain.format
no description: INVALID_CALL; swap-chain.null-argument
no output: INVALID_CALL; swap-chain.null-argument
no CoreWindow: INVALID_CALL; swap-chain.null-argument
empty composition: INVALID_CALL; swap-chain.zero-size
sRGB surface: INVALID_CALL; swap-chain.flip-format
resize: S_OK;
resize without tearing: E_INVALIDARG; swap-chain.resize-flags
resize to one buffer: INVALID_CALL; swap-chain.buffer-count
${WITH_SWAP_CHAIN3:+$resize1}references: 0
under an overlay: S_OK; swap-chain.usage
overlay calls: 1
$2
references: 0
END
}

# WITH_D3D12 and WITH_SWAP_CHAIN3 say what the DXGI under test has.
assert_swap_chains_checked() {
    run -0 in_wine_session run_swap_chains
    assert_enforced enforce.txt $'together: INVALID_CALL;\noutputs: 0'
    assert_enforced attached.txt "unattached device: S_OK;${WITH_D3D12:+$'\nDirect3D 12: S_OK;'}"

    # Report mode gives the same findings, and leaves each result as the driver gave it.
    diff <(cut -s -d ';' -f 2 enforce.txt) <(cut -s -d ';' -f 2 report.txt)
    diff <(cut -d ';' -f 1 bare.txt) <(cut -d ';' -f 1 report.txt)
}
