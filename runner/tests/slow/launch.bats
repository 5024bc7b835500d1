#!/usr/bin/env bats
# `d3dconform launch`: failures, interruptions, DXVK, the installed package and the Windows runner.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/misbehaving/cases.bash
source "$SOURCE_DIR/runner/tests/misbehaving/cases.bash"
# shellcheck source=runner/tests/wine/launch.bash
source "$SOURCE_DIR/runner/tests/wine/launch.bash"

driver_in_log() {
    jq -r 'select(.type == "active") | .driver' results/findings.jsonl | sort -u
}

# assert_hazard_found RUNNER [OPTIONS]
assert_hazard_found() {
    local line
    line=$(grep -n 'The hazard' "$SOURCE_DIR/layer/tests/windows/launched.c" | cut -d : -f 1)
    run -1 "$1" launch "${@:2}" launched_importing.exe device hazard
    assert_equal "$(logged results)" "active hazard.input"
    assert_line --regexp "sample_the_render_target.*launched\.c:$line\b"
}

# assert_hazard_found_on_both_drivers RUNNER
assert_hazard_found_on_both_drivers() {
    install_launched
    assert_hazard_found "$1"
    assert_regex "$(driver_in_log)" 'system32.original.d3d11\.dll$'
    assert_hazard_found "$1" --driver "$DXVK_DIR"
    assert_output --partial "DXVK: 2."
    assert_regex "$(driver_in_log)" 'dxvk.d3d11\.dll$'
}

@test "a hazard is traced to its function and line, from the checkout" {
    assert_hazard_found_on_both_drivers "$RUNNER"
}

@test "a hazard is traced to its function and line, from the .deb" {
    dpkg-deb -x "$SOURCE_DIR"/build/packages/*.deb "Données de test"
    assert_hazard_found_on_both_drivers "Données de test/usr/bin/d3dconform"
}

@test "findings that are suppressed from the program's own log pass, and a new one fails" {
    install_launched
    run -0 "$RUNNER" launch --write-suppressions knöwn.txt launched.exe device mistake
    run -1 "$RUNNER" launch --suppress knöwn.txt launched.exe device mistake hazard
    assert_output --partial "1 error, 0 warnings"
}

@test "a clean log hides no failure of the program or its children" {
    install_launched
    run -2 "$RUNNER" launch --junit junit.xml launched.exe device child "launched.exe crash" \
        orphan "launched_importing.exe sleep 1000 exit -3" exit 256
    assert_output --partial "launched.exe crashed with exception 0xC0000005"
    assert_output --partial "launched.exe failed with exit status 256"
    assert_output --partial "launched_importing.exe failed with exit status -3"
    refute_output --partial "did not start"
    run -0 xmllint --xpath 'string(//error/@message)' junit.xml
    assert_output --partial "launched.exe crashed"

    # The clean log of that run is still there.
    run -2 "$RUNNER" launch launched.exe
    assert_output --partial "no process created a Direct3D 11 device"
}

@test "DXVK beside the program goes beneath the layer, and a child that it takes is reported" {
    install_launched game
    cp "$DXVK_DIR"/*.dll game
    run -1 "$RUNNER" launch game/launched_importing.exe device mistake
    assert_equal "$(logged results)" "active buffer.size"
    assert_regex "$(driver_in_log)" 'game.d3d11\.dll$'
    run -2 "$RUNNER" launch game/launched.exe device child "launched.exe device mistake"
    assert_output --partial "launched.exe was not checked: another d3d11.dll lies beside it"
}

@test "a copy of the layer beside the program reports each finding once" {
    install_launched
    cp "$WIN64_DIR/proxy/d3d11.dll" .
    run -1 "$RUNNER" launch launched.exe device mistake child "launched_importing.exe device mistake"
    assert_regex "$(logged results)" '^(active )+buffer.size buffer.size$'
    refute_output --partial "not checked"
    refute_output --partial "problem"
}

@test "the program can change neither Wine's template nor the user's prefix" {
    install_launched
    mkdir mine
    touch before
    WINEPREFIX=$PWD/mine run -0 "$RUNNER" launch launched.exe device write 'C:\windows\hh.exe' \
        delete 'C:\windows\regedit.exe' write 'C:\windows\win.ini' write 'C:\windows\system32\new.dll'
    assert_equal "$(ls -A mine)" ""
    assert_equal "$(find "${XDG_CACHE_HOME:-$HOME/.cache}"/d3dconform/*/drive_c -newer before)" ""
}

# interrupt_launch SIGNAL TARGET_PREFIX: "-" signals the process group, as a terminal does.
interrupt_launch() {
    install_launched run
    mkdir run/tmp
    (cd run && TMPDIR=$PWD/tmp exec setsid "$RUNNER" launch launched.exe orphan "launched.exe sleep 900000" \
        device write ready sleep 900000) 3>&- &
    until [[ -e run/ready ]]; do
        kill -0 $! || return 99
        sleep 0.05
    done
    kill -s "$1" -- "$2$!"
    wait $!
}

@test "Ctrl-C leaves no process or prefix" {
    run -2 interrupt_launch INT -
    assert_output --partial "the run was interrupted"
    assert_nothing_left
}

@test "SIGTERM leaves no process or prefix" {
    run -2 interrupt_launch TERM ""
    assert_output --partial "the run was interrupted"
    assert_nothing_left
}

@test "the Windows runner launches a program too, and names the children that it cannot reach" {
    install_launched "gäme 1"
    run -1 "$FAST_RUNNER" with-wine wine "$WIN64_DIR/bin/d3dconform.exe" launch --driver "$DXVK_DIR" \
        "gäme 1/launched_importing.exe" device mistake child "launched.exe exit 0" echo 'a "b"' --help
    assert_equal "$(logged results)" "active buffer.size"
    assert_regex "$(driver_in_log)" 'dxvk.d3d11\.dll$'
    assert_output --partial $'[a "b"]\n[--help]'
    assert_output --partial "launched.exe was not checked: on Windows, launch reaches only the first process"
}
