#!/usr/bin/env bats
# The layer's record of each context's pipeline, against the getters of DXVK and wined3d.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=layer/tests/pipeline/pipeline.bash
source "$SOURCE_DIR/layer/tests/pipeline/pipeline.bash"

@test "the records equal the getters after each of many random calls" {
    DXVK_LOG_LEVEL=none WINEDLLOVERRIDES=d3d11,dxgi=n run -0 "$FAST_RUNNER" with-wine wine \
        "$WIN64_DIR/tests/random_bindings.exe" "$DXVK_DIR/d3d11.dll" "$SOURCE_DIR/cases/shaders" 2 100000
    assert_calls_were_varied
}

@test "the getters of wined3d do not bring back a binding that Windows drops" {
    run -0 "$FAST_RUNNER" with-wine wine "$WIN64_DIR/tests/random_bindings.exe" \
        'C:\windows\system32\d3d11.dll' "$SOURCE_DIR/cases/shaders" 4 20000 keep
    assert_calls_were_varied
}
