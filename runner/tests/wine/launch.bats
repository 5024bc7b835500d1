#!/usr/bin/env bats
# `d3dconform launch` on wined3d. runner/tests/slow/launch.bats has the rarer situations.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/wine/launch.bash
source "$SOURCE_DIR/runner/tests/wine/launch.bash"

@test "a correct program keeps its arguments, streams and working directory" {
    local program="Zoë's \"new\" game" work='wörk: "here"'
    local arguments=("" "a b" 'say "é"' '\"' "C:\\a b\\" "'" '*' '%PATH%' --help --out 日本語)
    install_launched "$program"
    mkdir "$work" && cd "$work"
    printf 'input\0\377\n' >input
    "$RUNNER" launch --out "../öut | 1" "../$program/launched.exe" device write here streams echo "${arguments[@]}" \
        <input >stdout 2>stderr
    cmp stdout <(cat input && printf '[%s]\n' "${arguments[@]}")
    run -0 cat stderr
    assert_line --partial "on stderr"
    assert_line --partial "0 errors"
    assert [ -s here ]
    assert_equal "$(logged "../öut | 1")" active
    assert_equal "$(ls "../$program")" $'launched.exe\nlaunched_importing.exe'
}

@test "it follows children, and a program that loads the DLL from system32" {
    install_launched
    # The orphan outlives the program, outside its job and without its environment.
    WINEDLLOVERRIDES=d3d11=b run -1 "$RUNNER" launch launched.exe system-device mistake \
        child "launched.exe exit 7" orphan "launched_importing.exe sleep 500 device mistake"
    assert_equal "$(logged results)" "active active buffer.size buffer.size"
    refute_output --partial "exit status 7"
}
