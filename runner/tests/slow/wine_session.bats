#!/usr/bin/env bats
# Wine's set-up from cold, and DXVK in it.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/misbehaving/cases.bash
source "$SOURCE_DIR/runner/tests/misbehaving/cases.bash"

# Starts a run in the folder "run", where assert_nothing_left looks.
start_run() {
    (cd run && TMPDIR=$PWD/tmp exec "$RUNNER" run --target wine --cases ../cases.json "$@") 3>&- &
}

@test "runs that start together share one new template" {
    write_cases "$(step BEHAVES)"
    mkdir -p run/tmp "run/my hôme"
    export HOME="$PWD/run/my hôme"
    unset XDG_CACHE_HOME
    start_run --out ../wined3d
    wined3d=$!
    start_run --out ../dxvk --driver "$DXVK_DIR" --cases "$SOURCE_DIR/cases/minmip"
    wait $!
    wait "$wined3d"

    grep -F "wined3d of Wine" wined3d/results.json
    grep -F "DXVK 2." dxvk/results.json
    grep -qF "the --driver folder has no d3d12.dll" dxvk/results.json
    assert_nothing_left
    assert_equal "$(ls -A run)" $'my hôme\ntmp'
    assert_equal "$(ls -A "$HOME")" .cache
    templates=("$HOME"/.cache/d3dconform/*/system.reg)
    assert_equal "${#templates[@]}" 1
    assert [ -f "${templates[0]}" ]
    assert_equal "$(find run -iname '*dxvk*')" ""
}

@test "an interruption leaves no half-made template" {
    write_cases "$(step BEHAVES)"
    mkdir -p run/tmp
    XDG_CACHE_HOME=$PWD/run start_run >output 2>&1
    until compgen -G 'run/d3dconform/*/drive_c/windows'; do
        kill -0 $!
        sleep 0.05
    done
    kill -s INT $!
    status=0
    wait $! || status=$?
    assert_equal "$status" 2
    grep interrupted output
    assert_nothing_left
    assert_equal "$(find run/d3dconform -mindepth 1 -type d)" ""
}
