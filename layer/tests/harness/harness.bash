# What every *.bats file shares. CTest sets SOURCE_DIR and BINARY_DIR.
# shellcheck disable=SC2034 # The tests use the variables.

bats_require_minimum_version 1.5.0
bats_load_library bats-support
bats_load_library bats-assert

# The runner under the sanitizers, and the optimised builds.
RUNNER=$BINARY_DIR/bin/d3dconform
FAST_RUNNER=$SOURCE_DIR/build/native/bin/d3dconform
WIN64_DIR=$SOURCE_DIR/build/win64
DXVK_DIR=$SOURCE_DIR/build/deps/dxvk

# By default a sanitizer ends a program with status 1, which a test would take for a failed case.
export ASAN_OPTIONS=exitcode=99:${ASAN_OPTIONS:-} UBSAN_OPTIONS=exitcode=99:${UBSAN_OPTIONS:-}

# Each test runs in an empty folder.
setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# The functions that the layer's headers declare, sorted.
public_functions() {
    grep -ohP '\bd3dconform_\w+(?=\()' "$SOURCE_DIR"/layer/include/*.h | sort -u
}
