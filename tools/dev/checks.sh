# Sourced by ./dev: lint, coverage and fuzzing.

project_files() {
    find layer runner cases docs tools -name "$1"
}

# The project's C files that a build compiles.
compiled_files() {
    grep -Po '"file": "\K[^"]*\.c' "build/$1/compile_commands.json" | grep -v "^$PWD/build/" | sort -u
}

tidy() {
    xargs -d '\n' -r -P "$(nproc)" -n 8 clang-tidy --quiet "$@" 2>&1 | { grep -v ' generated\.$' || true; }
}

# Every shell script but the parts of ./dev, which are checked as ./dev sources them.
shell_scripts() {
    grep -rlE '^#!.*\b(sh|bash|bats)$' .ci layer runner cases docs tools --exclude='*.md' --exclude='*.bash'
    project_files '*.bash'
}

# Nothing is compiled: configuring gives the compile commands and the headers that CMake writes.
lint() {
    need "${packages_run[@]}" "${packages_cross[@]}" "${packages_test[@]}" "${packages_lint[@]}"
    get_windows_libraries
    configure sanitize
    configure lint-win64
    echo "dev: lint" >&2
    shellcheck --shell=bash --external-sources --check-sourced dev
    shell_scripts | xargs -d '\n' -P "$(nproc)" -n 16 shellcheck --shell=bash --external-sources
    { project_files '*.[ch]'; project_files '*.cpp'; } | xargs -d '\n' clang-format --dry-run --Werror
    flake8 --max-line-length 120 --extend-ignore E203 tools runner/tests
    mypy --config-file tools/mypy.ini --cache-dir build/mypy -p tools.generator
    mypy --config-file tools/mypy.ini --cache-dir build/mypy runner/tests/report/slow/browser.py
    compiled_files sanitize | tidy -p build/sanitize
    # The only signal that is handled on Windows is SIGABRT, which is not asynchronous there.
    comm -13 <(compiled_files sanitize) <(compiled_files lint-win64) |
        tidy -p build/lint-win64 --checks=-bugprone-signal-handler \
            --extra-arg=--target=x86_64-w64-mingw32 --extra-arg=--sysroot=/usr
}

# The tests that need no Wine, against the parts that decide a verdict.
coverage() {
    need "${packages_run[@]}" "${packages_test[@]}" "${packages_coverage[@]}"
    # The examples' test looks for system calls among their symbols, and would find those of the counters. The
    # planted faults and the totals run nothing that has counters.
    local selection=(--tests-regex '\.(rules|unit|system)\.' --exclude-regex '\.(examples|planted_faults|test_totals)$')
    configure coverage
    build_for_tests coverage "${selection[@]}"
    find build/coverage -name '*.gcda' -delete
    quietly ctest --test-dir build/coverage "${selection[@]}" --parallel "$(nproc)" --output-on-failure
    local -A libraries=([layer]=d3dconform_layer_objects [runner]=d3dconform_runner)
    local part summary
    for part in layer/rules runner/load runner/judge; do
        summary=$(gcovr --root . --filter "$part/" --fail-under-line 90 --print-summary --output "build/coverage/${part//\//-}.txt" \
            "build/coverage/${part%/*}/CMakeFiles/${libraries[${part%/*}]}.dir/${part#*/}") ||
            fail "less than 90% of the lines of $part ran: see build/coverage/${part//\//-}.txt"
        echo "$part ${summary%%$'\n'*}"
    done
}

# fuzz SECONDS: all three readers at once, starting from the project's own files.
fuzz() {
    build fuzz
    local corpus=build/fuzz/corpus reader jobs=() job
    mkdir -p "$corpus"/{case_file,baseline,bytecode}
    suite_cases | split -l 1 -a 4 - "$corpus/case_file/case-"
    cp --backup=numbered expected/drivers/*/*.txt "$corpus/baseline"
    cp cases/shaders/*.dxbc "$corpus/bytecode"
    for reader in case_file baseline bytecode; do
        "build/fuzz/bin/fuzz_$reader" -max_total_time="$1" -max_len=4096 -timeout=60 -artifact_prefix=build/fuzz/ \
            "$corpus/$reader" 2>"build/fuzz/$reader.log" &
        jobs+=($!)
    done
    for job in "${jobs[@]}"; do
        wait "$job" || fail "the fuzzer found a fault: see build/fuzz/*.log"
    done
    grep '^Done' build/fuzz/*.log
}
