#!/usr/bin/env bats
# The public header stands alone, in C and in C++, and the libraries give its functions under their C names.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

# build_program COMPILER [OPTIONS]
build_program() {
    cat >program <<'END'
#include <d3dconform.h>
static struct d3dconform_options options;
int main(void)
{
    options.repeat_limit = D3DCONFORM_NO_LIMIT;
    return d3dconform_attach_d3d11(0, 0, &options) || d3dconform_driver_context(0);
}
END
    "$@" -Wall -Wextra -Wpedantic -Werror -I"$SOURCE_DIR/layer/include" program \
        -x none "$BINARY_DIR/lib/libd3dconform_layer.so" -Wl,--allow-shlib-undefined
}

@test "a C program builds with only the header" {
    build_program cc -x c -std=c99
}

@test "a C++ program builds with only the header" {
    build_program c++ -x c++ -std=c++11
}

# The optimised libraries, since line counters export symbols of their own.
SHIPPED=$SOURCE_DIR/build/native/lib

@test "the shared library exports the public functions and nothing else" {
    run -0 public_functions
    assert_line d3dconform_attach_d3d11
    assert_equal "$(nm -D --defined-only -j "$SHIPPED/libd3dconform_layer.so" | sort)" "$output"
}

@test "a library that contains the static layer exports none of it" {
    cc -shared -o engine.so -Wl,--whole-archive "$SHIPPED/libd3dconform_layer_static.a" -Wl,--no-whole-archive
    run -0 nm -D --defined-only -j engine.so
    assert_output ""
}
