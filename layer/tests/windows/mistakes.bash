# Runs mistakes.exe under the drop-in DLL.
# shellcheck source=layer/tests/harness/windows.bash
source "$SOURCE_DIR/layer/tests/harness/windows.bash"

# Enforce mode keeps the invalid calls from the driver, which need not survive them.
run_mistakes() {
    D3DCONFORM_MODE=enforce wine mistakes.exe >verdicts 2>errors
}

# assert_mistakes_reported MISSED: all but the one named, if any, are reported, and every corrected form is silent.
assert_mistakes_reported() {
    cp "$WIN64_DIR/tests/mistakes.exe" "$WIN64_DIR/proxy/d3d11.dll" "$SOURCE_DIR"/cases/shaders/*.dxbc .
    run -0 in_wine_session run_mistakes
    run -0 cat verdicts
    local count
    count=$(grep -c '^    MISTAKE(' "$SOURCE_DIR/layer/tests/windows/mistakes.c")
    assert_equal "$(grep -cE '^(reported|missed) ' verdicts)" "$count"
    assert_equal "$(grep -oP '^missed \K\w+' verdicts)" "$1"
    assert_equal "$(grep -c '^silent ' verdicts)" "$count"
}
