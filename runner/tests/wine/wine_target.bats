#!/usr/bin/env bats
# --target wine, and d3dconform.exe as the parent.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=layer/tests/harness/windows.bash
source "$SOURCE_DIR/layer/tests/harness/windows.bash"
# shellcheck source=runner/tests/misbehaving/cases.bash
source "$SOURCE_DIR/runner/tests/misbehaving/cases.bash"

MISBEHAVING=$WIN64_DIR/tests/misbehaving

@test "a crash, a hang or a lost device costs only its case" {
    write_disasters
    cp -R "$MISBEHAVING" "my drivér"
    mkdir -p run/tmp
    run -1 env --chdir=run LC_ALL=C TMPDIR="$PWD/run/tmp" WINEPREFIX="$PWD/run/tmp/users" \
        "$RUNNER" run --target wine --driver "../my drivér" --cases ../cases.json --out ../results --timeout 2
    assert_output --partial 'my drivér\d3d11.dll'
    assert_equal "$(statuses)" "Pass Crash Pass Timeout Pass Crash Pass Crash Pass"
    run -0 jq -c '.cases[]' results/results.json
    assert_line --index 1 --partial "exception 0xC0000005 (access violation) at d3d11.dll+0x"
    assert_line --index 1 --partial "last words"
    assert_line --index 3 --partial "no answer within 2 s in step 2"
    assert_line --index 7 --partial "abort() in step 2"
    assert_nothing_left
}

@test "an interrupted run leaves nothing behind" {
    run -1 interrupt_hung_run INT "$RUNNER" run --target wine --driver "$MISBEHAVING"
    assert_equal "$(statuses)" "Pass Missing Missing"
    assert_nothing_left
}

@test "a killed run leaves nothing behind" {
    run -137 interrupt_hung_run KILL "$RUNNER" run --target wine --driver "$MISBEHAVING"
    assert_nothing_left_soon
}

@test "a worker that fails to start costs no case" {
    cat >wine <<'END'
#!/bin/sh
case "$*" in *worker*) mkdir failed 2>/dev/null && exit 1;; esac
PATH=${PATH#*:} exec wine "$@"
END
    chmod +x wine
    PATH=$PWD:$PATH run -0 "$FAST_RUNNER" run --target wine mips.flags-all.11_0
    assert_output --partial "1 passed, 0 failed"
    assert [ -d failed ]
}

@test "a missing program is named with its package" {
    write_cases "$(step BEHAVES)"
    ln -s "$BASH" bash
    run -2 env PATH="$PWD" "$RUNNER" run --target wine --cases cases.json
    assert_output --partial "there is no wine program; on Debian, install the package wine"
}

# One session for all of these, since each takes a second to start.
run_the_windows_program() {
    run_as() {
        local status=0
        wine "$WIN64_DIR/bin/d3dconform.exe" run --cases "cäses 例.json" --jobs 1 "${@:2}" >"$1.log" 2>&1 || status=$?
        echo "$1 $status"
    }
    cp "$WINEPREFIX/drive_c/windows/system32/d3d11.dll" builtin
    run_as warp --target warp
    run_as adapter --adapter voodoo
    run_as builtin --driver builtin
    run_as broken --driver broken
    run_as misbehaving --driver "$WIN64_DIR/tests/misbehaving" --adapter 0
}

@test "the Windows program runs as the parent" {
    write_cases "$(step CRASHES)" "$(step BEHAVES)"
    mv cases.json "cäses 例.json"
    mkdir builtin broken
    echo text >broken/d3d11.dll
    run -0 --separate-stderr in_wine_session run_the_windows_program
    assert_output $'warp 0\nadapter 2\nbuiltin 2\nbroken 2\nmisbehaving 1'

    assert_equal "$(statuses)" "Crash Pass"
    grep -F "on target system" misbehaving.log
    grep -F "wined3d of Wine" warp.log
    grep -F "backend  OpenGL: " warp.log
    grep -F 'there is no adapter "voodoo". Those present:' adapter.log
    grep -F "was not loaded: Wine used its own d3d11.dll" builtin.log
}
