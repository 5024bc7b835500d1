#!/usr/bin/env bats
# From a MinGW program's findings to its source lines, and suppressions that survive a rebuild.

# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

FOLDER="$BATS_FILE_TMPDIR/my gâme's"

# build NAME FLAGS...: makes NAME/game.exe.
build() {
    mkdir -p "$1"
    cp "$WIN64_DIR/proxy/d3d11.dll" "$1"
    x86_64-w64-mingw32-gcc "${@:2}" "$FOLDER"/{game.c,safe_exit.o,exit_windows.o} -o "$1/game.exe" -ld3d11
}

setup_file() {
    mkdir "$FOLDER"
    cd "$FOLDER" || return
    cp "$SOURCE_DIR/layer/tests/windows/sites.c" game.c
    x86_64-w64-mingw32-gcc -c -I "$SOURCE_DIR" "$SOURCE_DIR"/{layer/tests/windows/safe_exit.c,runner/base/exit_windows.c}
    build plain -g -gdwarf-4
    build optimised -g -O2 -Wl,--image-base,0x10000000
    build bare
    for plant in 1 2 3; do build "planted$plant" -g -DPLANT=$plant; done
    cat >script <<'END'
export WINEDLLOVERRIDES=d3d11=n,b D3DCONFORM_QUIET=1 D3DCONFORM_MUTE=mips.resource-flags
for name in plain optimised bare planted1 planted2 planted3; do
    D3DCONFORM_JSON=$name.jsonl wine $name/game.exe
done
echo 'mips event=Sky module=GAME.EXE' >sky
D3DCONFORM_SUPPRESS=$PWD/sky D3DCONFORM_JSON=suppressed.jsonl wine plain/game.exe
wine "$1" check-log plain.jsonl >windows.txt || true
cp "$2/dxgi.dll" plain
WINEDLLOVERRIDES=d3d11,dxgi=n,b D3DCONFORM_DRIVER=$2 D3DCONFORM_JSON=dxvk.jsonl wine plain/game.exe
END
    "$FAST_RUNNER" with-wine sh -e script "$WIN64_DIR/bin/d3dconform.exe" "$DXVK_DIR"
}

setup() {
    cd "$FOLDER" || return
}

line_of() {
    grep -n "/\* $1 \*/" game.c | cut -d : -f 1
}

@test "two functions give two sites with their lines, inlined or not, on wined3d and DXVK" {
    for log in plain optimised dxvk; do
        run -1 "$RUNNER" check-log $log.jsonl
        assert_line --partial "error mips.view-format: 1000 times"
        assert_line --partial "site      draw_terrain at $FOLDER/game.c:$(line_of terrain) (game.exe+0x"
        assert_line --partial "site      generate_mips at $FOLDER/game.c:$(line_of wrapper) (game.exe+0x"
        assert_line "  from      draw_sky at $FOLDER/game.c:$(line_of sky)"
        assert_line "  events    Sky"
        assert_line "  object    Texture2D 64x32 R8G8B8A8_UINT"
    done
}

@test "the Windows runner gives the lines too" {
    run cat windows.txt
    assert_line --regexp "site +draw_terrain at .*game.c:$(line_of terrain) "
    assert_line --regexp "from +draw_sky at .*game.c:$(line_of sky)"
}

@test "a program that was rebuilt has no lines, until --modules finds the one that ran" {
    sed 's|/plain/game.exe|/planted2/game.exe|' plain.jsonl >stale.jsonl
    run -1 "$RUNNER" check-log stale.jsonl
    assert_output --partial "planted2/game.exe is not the build that wrote the log"
    refute_output --partial game.c
    run -1 "$RUNNER" check-log stale.jsonl --modules plain
    assert_output --partial "game.c:$(line_of terrain)"
}

@test "without addr2line the sites are still shown" {
    run -1 env PATH=/absent "$RUNNER" check-log plain.jsonl
    assert_output --partial "addr2line is not installed"
    assert_line --partial "site      game.exe+0x"
}

@test "a program without debug information gets offsets, and is suppressed by its module" {
    run -1 "$RUNNER" check-log bare.jsonl
    assert_output --partial "no source lines for game.exe: it has no debug information"
    run -0 "$RUNNER" check-log bare.jsonl --write-suppressions bare.txt
    run -0 cat bare.txt
    assert_line --regexp '^mips.view-format .*module=game.exe .*sites=2$'
}

@test "old findings pass after a rebuild, and each planted one fails" {
    run -0 "$RUNNER" check-log plain.jsonl --write-suppressions known
    for log in plain optimised dxvk; do
        run -0 "$RUNNER" check-log $log.jsonl --suppress known
        assert_line "0 errors, 0 warnings, 0 info; 1001 suppressed"
    done
    for plant in 1 3; do
        run -1 "$RUNNER" check-log planted$plant.jsonl --suppress known
        assert_output --partial draw_water
        assert_line "1 error, 0 warnings, 0 info; 1001 suppressed"
    done
    run -1 "$RUNNER" check-log planted2.jsonl --suppress known
    assert_output --partial "matches 2 call sites"
}

@test "the drop-in DLL reads a suppression file" {
    run -1 "$RUNNER" check-log suppressed.jsonl
    assert_line "1000 errors, 0 warnings, 0 info; 1 suppressed"
}
