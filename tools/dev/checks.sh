# Sourced by ./dev: lint, coverage and fuzzing.

project_files() {
    find layer runner cases docs tools -name "$1"
}

# The project's C files that a build compiles.
compiled_files() {
    grep -Po '"file": "\K[^"]*\.c' "build/$1/compile_commands.json" | grep -v "^$PWD/build/" | sort -u
}

# tidy PRESET [OPTIONS]: checks the files on standard input. clang-tidy would check a file again for each target that
# compiles it, so it gets only the first command.
tidy() {
    mkdir -p "build/$1/lint"
    jq 'unique_by(.file)' "build/$1/compile_commands.json" >"build/$1/lint/compile_commands.json"
    xargs -d '\n' -r -P "$(nproc)" -n 8 clang-tidy --quiet -p "build/$1/lint" "${@:2}" 2>&1 | { grep -v ' generated\.$' || true; }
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
    compiled_files sanitize | tidy sanitize
    # The only signal that is handled on Windows is SIGABRT, which is not asynchronous there.
    comm -13 <(compiled_files sanitize) <(compiled_files lint-win64) |
        tidy lint-win64 --checks=-bugprone-signal-handler \
            --extra-arg=--target=x86_64-w64-mingw32 --extra-arg=--sysroot=/usr
}

# Runs the tests that need no Wine, and reports their coverage.
coverage() {
    need "${packages_run[@]}" "${packages_test[@]}"
    local selection=(--exclude-regex '\.(wine|slow)\.')
    configure coverage
    build_for_tests coverage "${selection[@]}"
    reset_line_counts
    quietly ctest --test-dir build/coverage "${selection[@]}" --parallel "$(nproc)" --output-on-failure
    report_coverage
}

reset_line_counts() {
    find build/coverage -name '*.gcda' -delete
}

# Fails if too few lines of the parts that decide a verdict have run.
report_coverage() {
    need "${packages_coverage[@]}"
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
