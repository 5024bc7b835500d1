#!/usr/bin/env bats
# The layer's record of each context's pipeline, against the getters of the built-in device.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=layer/tests/pipeline/pipeline.bash
source "$SOURCE_DIR/layer/tests/pipeline/pipeline.bash"

@test "the records equal the getters after each of many random calls" {
    run -0 "$BINARY_DIR/tests/random_bindings" "$BINARY_DIR/lib/d3dconform/llvmpipe.so" \
        "$SOURCE_DIR/cases/shaders" 1 20000
    assert_calls_were_varied
}

@test "a driver that keeps hazards leaves the records and the findings as they are on Windows" {
    local command=("$BINARY_DIR/tests/random_bindings" "$BINARY_DIR/lib/d3dconform/llvmpipe.so"
        "$SOURCE_DIR/cases/shaders" 3 5000)
    run -0 "${command[@]}"
    local enforced=$output
    run -0 "${command[@]}" keep
    assert_output "$enforced"
    assert_calls_were_varied
}
