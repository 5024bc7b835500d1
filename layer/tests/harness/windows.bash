# What the tests of Windows programs share.
# shellcheck disable=SC2154 # Bats sets $status.

# in_wine_session FUNCTION: runs a function of the test in one Wine session, up to its first failure.
in_wine_session() {
    WIN64_DIR=$WIN64_DIR "$FAST_RUNNER" with-wine bash -ec "$(declare -f "$1"); $1"
}

# exports DLL: the names that it exports, sorted.
exports() {
    x86_64-w64-mingw32-objdump -p "$1" | sed -n '/Name Pointer\] Table/,/^$/s/^\t\[ *[0-9].* //p' | sort
}

# run_suite_on_wine ARGS...: the whole suite. The baselines hold for Wine 8.0, so with another it need only run.
run_suite_on_wine() {
    run "$FAST_RUNNER" run --target wine --strict-findings "$@"
    ((status < 2)) || assert_success
}

# Call it last, since a skip ends the test.
assert_run_matched_baselines() {
    local version
    version=$(wine --version 2>/dev/null | cut -d ' ' -f 1)
    [[ $version == wine-8.0 ]] || skip "the suite ran, but there is no baseline for $version"
    assert_success
    refute_output --partial "stale line"
}
