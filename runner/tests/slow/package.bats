#!/usr/bin/env bats
# The packages of `./dev package`, and the layer as a dependency, used from outside the checkout.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=layer/tests/harness/windows.bash
source "$SOURCE_DIR/layer/tests/harness/windows.bash"

PACKAGES=$SOURCE_DIR/build/packages
CONSUMER=$BATS_TEST_DIRNAME/consumer
AWKWARD="Données de test"
ONE_CASE=mips.silent-format.11_0.r8_uint

# unpack_archive FOLDER
unpack_archive() {
    mkdir "$1"
    tar -xf "$PACKAGES"/*linux*.tar.gz --strip-components=1 -C "$1"
}

# build_consumer [CMAKE OPTIONS]
build_consumer() {
    cmake -S "$CONSUMER" -B build -G Ninja "$@"
    cmake --build build
    for kind in layer layer_static; do
        run -0 "build/with_$kind"
        assert_output --partial "received minmip."
    done
}

@test "the .deb runs its own cases from any folder" {
    dpkg-deb -x "$PACKAGES"/*.deb "$AWKWARD"
    run -0 "$AWKWARD/usr/bin/d3dconform" run mips.silent-format.11_0 'msaa.quality*' minmip
    assert_output --partial "$AWKWARD/usr/lib/d3dconform/llvmpipe.so"
    run -0 "$AWKWARD/usr/bin/d3dconform" explain "$ONE_CASE"
    assert_output --partial "$AWKWARD/usr/share/d3dconform/cases/"
    run -0 dpkg-deb -f "$PACKAGES"/*.deb Depends
    assert_output --partial libgl1-mesa-dri
}

@test "the archive runs on Wine" {
    unpack_archive "$AWKWARD"
    run -0 "$AWKWARD/bin/d3dconform" run --target wine "$ONE_CASE"
    assert_output --partial "1 passed, 0 failed"
}

@test "the zip runs under Wine and needs no other DLL" {
    unzip -q "$PACKAGES"/*win64.zip
    mv d3dconform-* "$AWKWARD"
    run -0 "$FAST_RUNNER" with-wine wine "$AWKWARD/bin/d3dconform.exe" run --out "résultats 1" "$ONE_CASE"
    assert_output --partial "1 passed, 0 failed"
    grep "^$ONE_CASE,Pass," "résultats 1/results.csv"

    assert [ -f "$AWKWARD/include/d3dconform.h" ]
    x86_64-w64-mingw32-objdump -p "$AWKWARD"/{bin/d3dconform.exe,bin/*layer.dll,proxy/d3d11.dll} >headers
    grep 'DLL Name' headers >imports
    run -1 grep -viE ' (advapi32|bcrypt|dbghelp|gdi32|iphlpapi|kernel32|msvcrt|ole32|shell32|user32|userenv|ws2_32)\.dll' \
        imports
}

@test "find_package and pkg-config give the layer" {
    unpack_archive prefix
    build_consumer -DCMAKE_PREFIX_PATH="$PWD/prefix"
    read -ra flags < <(PKG_CONFIG_PATH=prefix/lib/pkgconfig pkg-config --cflags --libs d3dconform)
    cc "$CONSUMER/main.c" "${flags[@]}"
    LD_LIBRARY_PATH=prefix/lib run -0 ./a.out
    assert_output --partial "received minmip."
}

@test "FetchContent builds only the library that is linked" {
    git init -q -b main source
    tar -C "$SOURCE_DIR" --exclude=./build --exclude=./.git -c . | tar -x -C source
    git -C source add -A
    git -C source -c user.name=test -c user.email=test@example.com commit -qm copy
    # The runner and the tests find all their libraries through pkg-config.
    cmake -S "$CONSUMER" -B build -G Ninja -DKINDS=layer_static -DLAYER_GIT_URL="file://$PWD/source" \
        -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON
    cmake --build build
    assert_equal "$(find build -name 'libd3dconform*' -printf '%f')" libd3dconform_layer_static.a
    build_consumer -DKINDS='layer;layer_static'
    run -0 find build/_deps/d3dconform-build -name '*.o' -printf '%P\n'
    assert_equal "$(cut -d / -f 1 <<<"$output" | sort -u)" layer
}

@test "the packaged libraries export only the public functions" {
    unpack_archive linux
    unzip -q "$PACKAGES"/*win64.zip -d windows
    run -0 public_functions
    assert_line d3dconform_attach_d3d11
    assert_equal "$(nm -D --defined-only -j linux/lib/libd3dconform_layer.so | sort)" "$output"
    assert_equal "$(exports windows/*/bin/*layer.dll)" "$output"
}
