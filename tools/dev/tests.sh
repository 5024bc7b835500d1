# Sourced by ./dev: chooses tests, builds what they need, runs them and counts the results.

# The baselines are for Mesa's software drivers, whatever GPU and display this machine has.
use_software_drivers() {
    local lavapipe=(/usr/share/vulkan/icd.d/lvp_icd*.json)
    unset DISPLAY WAYLAND_DISPLAY
    export LIBGL_ALWAYS_SOFTWARE=1 VK_ICD_FILENAMES
    VK_ICD_FILENAMES=$(IFS=: && echo "${lavapipe[*]}")
}

# test_names PRESET [CTEST OPTIONS]
test_names() {
    ctest --test-dir "build/$1" --show-only=json-v1 "${@:2}" | jq -r '.tests[].name'
}

# build_for_tests PRESET [CTEST OPTIONS]: a C test needs only its own program. A script needs the programs that
# it can start, and its name tells whether it needs Wine, DXVK or the packages too.
build_for_tests() {
    local targets scripts
    mapfile -t targets < <(test_names "$@" --label-exclude '^script$')
    scripts=$(test_names "$@" --label-regex '^script$')
    if [[ $scripts ]]; then
        targets+=(script_programs)
        build native -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
    fi
    if [[ $scripts =~ \.(wine|slow)\. ]]; then
        need "${packages_wine[@]}"
        build_windows -DD3DCONFORM_TESTS=ON -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
    fi
    if [[ $scripts == *.slow.* ]]; then
        need "${packages_slow[@]}"
        get_dxvk
        package >/dev/null
    fi
    compile "$1" "${targets[@]}"
}

# test_outcomes FOLDER: turns CTest's logs into one line for each test case: "passed", "failed", or "skipped" and
# the reason. A program that has no cases, or that fails without naming one, counts as one case.
test_outcomes() {
    awk -v failed_list="$1/LastTestsFailed.log" '
        BEGIN { while ((getline line <failed_list) > 0) failed[substr(line, index(line, ":") + 1)] = 1 }
        function repeat(word, count) { while (count-- > 0) print word }
        function end_program() {
            if (program in failed && !failures) print "failed"
            else if (program && !cases) print "passed"
        }
        /^[0-9]+\/[0-9]+ Testing: / { end_program(); program = $3; cases = failures = 0 }
        sub(/^ok [0-9]+ /, "") {
            cases++
            if (sub(/ # skip/, ":")) print "skipped", program ":", $0; else print "passed"
            next
        }
        /^not ok [0-9]+ / { cases++; failures++; print "failed" }
        /^[0-9]+%: Checks: / {
            cases = $3 + 0
            failures = $5 + $7
            repeat("passed", cases - failures)
            repeat("failed", failures)
        }
        END { end_program() }' "$1/LastTest.log"
}

# Prints the skipped cases and the totals, and fails unless some case passed or was skipped and none failed.
summarise() {
    awk '
        { count[$1]++ }
        sub(/^skipped/, "SKIPPED:")
        END {
            printf "%d passed, %d failed, %d skipped\n", count["passed"], count["failed"], count["skipped"]
            exit count["failed"] || !NR
        }' "$1"
}

# run_tests [--full | PATTERN]
run_tests() {
    local selection preset=sanitize
    (($# < 2)) || fail "test takes --full or one pattern, such as 'loader|layer.rules'"
    case ${1-} in
    "") selection=(--exclude-regex '\.slow\.') ;;
    --full) selection=() preset=coverage ;;
    -*) fail "test takes --full or a pattern, not $1" ;;
    *) selection=(--tests-regex "$1") ;;
    esac

    need "${packages_run[@]}" "${packages_test[@]}"
    configure $preset
    [[ $(test_names $preset "${selection[@]}" 2>/dev/null) ]] ||
        fail "no test's name matches \"$1\". The tests are:"$'\n'"$(test_names $preset | sort | xargs | fold -sw 100)"
    build_for_tests $preset "${selection[@]}"

    use_software_drivers
    local logs=build/$preset/Testing/Temporary outcomes=build/$preset/outcomes.txt status=0 check
    rm -f "$logs"/Last*
    [[ $preset != coverage ]] || reset_line_counts
    ctest --test-dir build/$preset --output-on-failure --parallel "$(nproc)" "${selection[@]}" || status=1
    test_outcomes "$logs" >"$outcomes"
    if [[ ${1-} == --full ]]; then
        for check in "./dev lint" report_coverage; do
            if ($check); then
                echo passed >>"$outcomes"
            else
                echo "dev: $check failed" >&2
                echo failed >>"$outcomes"
            fi
        done
    fi
    summarise "$outcomes" && return $status
}
