#!/usr/bin/env bats
# The runner names the package of a library that the built-in device cannot load.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

# assert_package_named LIBRARY PACKAGE. The loader stops at a file that is no library, as it would at none.
assert_package_named() {
    echo broken >"$1"
    LD_LIBRARY_PATH=$PWD run -2 "$FAST_RUNNER" run mips.min-lod --cases "$SOURCE_DIR/cases/mips"
    assert_output --partial "$2"
}

@test "EGL" {
    assert_package_named libEGL.so.1 libegl1
}

@test "OpenGL" {
    assert_package_named libOpenGL.so.0 libopengl0
}

@test "Mesa's EGL" {
    assert_package_named libEGL_mesa.so.0 libegl-mesa0
}
