#!/usr/bin/env bats
# The examples print what docs/minmip.md shows, and the console's needs nothing of an operating system.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

assert_manual_shows_output() {
    [[ $(<"$SOURCE_DIR/docs/minmip.md") == *"$output"$'\n'* ]] || fail "docs/minmip.md does not show: $output"
}

@test "the PC example prints what the manual shows" {
    run -0 --separate-stderr "$BINARY_DIR/tests/example_pc"
    assert_output --partial $'512x256 regions: valid\nminmip.fraction: '
    assert_manual_shows_output
}

@test "the console example prints what the manual shows, built from sources or with the library" {
    for example in console console_static; do
        run -0 "$BINARY_DIR/tests/example_$example"
        assert_line --regexp '^minmip\.mip-levels: '
        assert_line "valid: 13 mips, regions of 512x256"
        assert_manual_shows_output
    done
}

@test "the plain function pulls no hook, output or system call from the static library" {
    # The optimised library, since sanitizers and line counters have symbols of their own.
    cc -I"$SOURCE_DIR/layer/include" @"$BINARY_DIR/header-flags.txt" "$SOURCE_DIR/docs/examples/d3d12/console.c" \
        "$SOURCE_DIR/build/native/lib/libd3dconform_layer_static.a" -o console
    run -0 nm -j console
    assert_line d3dconform_check_minmip_view
    refute_line --regexp 'dc_hook|dc_output|alloc|getenv|pthread|open|egl'
}

# compile_in_both_orders COMPILER [OPTIONS]
compile_in_both_orders() {
    cat >engine.txt <<'END'
bool bind(ID3D12Device *device, D3D12_RESOURCE_DESC *desc, D3D12_CPU_DESCRIPTOR_HANDLE at)
{ return d3dconform_create_minmip_view(device, 0, desc, 0, 0, at).valid; }
END
    mapfile -t direct3d < <(grep ^-isystem "$BINARY_DIR/header-flags.txt")
    local compile=("$@" -fsyntax-only -Wall -Wextra -Wpedantic -Werror -I"$SOURCE_DIR/layer/include" "${direct3d[@]}")
    "${compile[@]}" -include unknwn.h -include d3d12.h -include d3dconform_d3d12.h engine.txt
    "${compile[@]}" -include d3dconform_d3d12.h -include unknwn.h -include d3d12.h engine.txt
}

@test "the header compiles before or after Direct3D's in C" {
    compile_in_both_orders cc -x c -std=c11
}

@test "the header compiles before or after Direct3D's in C++" {
    compile_in_both_orders c++ -x c++ -std=c++11
}
