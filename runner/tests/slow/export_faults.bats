#!/usr/bin/env bats
# An exported program is no looser than its case: it passes on the built-in device, and fails with a planted fault.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/export/programs.bash
source "$SOURCE_DIR/runner/tests/export/programs.bash"

setup_file() {
    precompile_linux
}

# catches FAMILY LIST
catches() {
    local fault name faulty=$BINARY_DIR/tests/faulty/llvmpipe.so
    "$BINARY_DIR/tests/list_faults" "$faulty" "$2" >faults
    [[ -s faults ]]
    while read -r fault name; do
        if [[ ! -e $name ]]; then
            "$FAST_RUNNER" export --cases "$SOURCE_DIR/cases/$1" "$name" >"$name.c"
            build_for_linux "$name"
            assert_equal "$(DEVICE_LIBRARY=$SOURCE_DIR/build/native/lib/d3dconform/llvmpipe.so outcome_of "$name" "./$name")" \
                "$name Pass 0"
        fi
        assert_equal "$fault: $(DEVICE_LIBRARY=$faulty D3DCONFORM_TEST_FAULT=$fault outcome_of "$name" "./$name")" \
            "$fault: $name Fail 1"
    done <faults
}

@test "each fault in mip generation fails its case's program" {
    catches mips mip_faults
}

@test "each fault in multisampling fails its case's program" {
    catches msaa multisample_faults
}

@test "each fault in copies, updates and maps fails its case's program" {
    catches copy copy_faults
    catches update update_faults
    catches map map_faults
}
