#!/usr/bin/env bats
# Baselines, skip lists and flake lists: what they let a run accept, and how the baseline command refreshes them.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/system/runs.bash
source "$BATS_TEST_DIRNAME/runs.bash"

# run_with_fault FAULT OPTIONS...
run_with_fault() {
    D3DCONFORM_TEST_FAULT=$1 "$RUNNER" run mips.checker-srgb.11_0 --cases "$SOURCE_DIR/cases/mips" \
        --driver "$BINARY_DIR/tests/faulty" --jobs 1 "${@:2}"
}

@test "lost feature levels fail a run with a baseline, and diff" {
    run -0 run_cases --out old
    run -0 "$RUNNER" baseline old --out known/
    run -0 run_cases --baseline known

    echo high >flakes.txt
    run -1 run_up_to_9_3 --baseline known --flakes flakes.txt --out lost
    assert_output --partial "the device offers 9_3, but the baseline has d3d11 at feature level 11_0"
    assert_equal "$(cat lost/failures.csv)" $'high.one,Missing\nhigh.two,Missing'

    run -0 run_up_to_9_3 --out new
    run -1 "$RUNNER" diff old new
    assert_output --partial "2 regressions"
}

@test "a run that leaves out the lost cases is not held to them" {
    run -0 run_cases --out old
    run -0 "$RUNNER" baseline old --out known.txt
    run -0 run_up_to_9_3 low --baseline known.txt
    echo '^high' >skips.txt
    run -0 run_up_to_9_3 --baseline known.txt --skips skips.txt --out new
    run -0 "$RUNNER" diff old new
}

@test "baseline raises a feature level and never lowers it" {
    printf '# Ours.\n# d3d11 feature level: 9_1\n' >known.txt
    run -0 run_up_to_9_3 --out low
    run -0 "$RUNNER" baseline low --out known.txt
    assert_equal "$(cat known.txt)" $'# d3d11 feature level: 9_3\n\n# Ours.'
    run -0 run_up_to_9_3 --baseline known.txt
    run -0 run_cases --baseline known.txt --out all
    run -0 "$RUNNER" baseline all --out known.txt
    run -0 "$RUNNER" baseline low --out known.txt
    assert_equal "$(cat known.txt)" $'# d3d11 feature level: 11_0\n\n# Ours.'
}

@test "a listed case that had no device is Missing, and baseline keeps its line" {
    echo high.one,Fail >known.txt
    run -1 run_up_to_9_3 --baseline known.txt
    assert_equal "$(cat results/failures.csv)" high.one,Missing
    run -1 "$RUNNER" baseline results --out known.txt
    grep -x high.one,Fail known.txt
}

@test "a listed failure that breaks another rule is new to run, diff and baseline" {
    run -1 run_with_fault applies_gamma_to_alpha --out old
    run -0 "$RUNNER" baseline old --out known.txt
    run -0 run_with_fault applies_gamma_to_alpha --baseline known.txt

    run -1 run_with_fault skips_the_last_mip --baseline known.txt --out new
    assert_output --partial "lists it for another failure, under mips.srgb-linear"
    run -1 "$RUNNER" diff old new
    assert_output --partial "Fail -> Fail  mips.levels-written"
    run -0 "$RUNNER" baseline new --out known.txt
    assert_output --partial "1 line added, 1 removed"
    run -0 run_with_fault skips_the_last_mip --baseline known.txt
}

@test "a refresh names the other rules of a group, after which a further one is new" {
    make_first_case_fail
    edit cases.json '.[0].steps += [.[0].steps[0] + {rule: "texture.usage"}]'
    printf '# rule: api.valid-call\n# Bug 12.\nhigh.one,Fail\n' >known.txt
    run -0 run_cases --baseline known.txt
    run -0 "$RUNNER" baseline results --out known.txt
    assert_regex "$(cat known.txt)" $'# rule: api.valid-call\n# other rules: texture.usage\n# impact: missing\n# Bug 12'
    run -0 run_cases --baseline known.txt
    edit cases.json '.[0].steps += [.[0].steps[0] + {rule: "texture.sharing"}]'
    run -1 run_cases --baseline known.txt
}

@test "results.csv as a baseline accepts neither a pass for a failure nor a skip for a pass" {
    cp cases.json passing.json
    make_first_case_fail
    echo high.one,Fail >known.txt
    run -0 run_cases --baseline known.txt --out old
    run -0 run_cases --baseline old/results.csv

    cp passing.json cases.json
    run -1 run_cases --baseline old/results.csv
    assert_equal "$(cat results/failures.csv)" "high.one,UnexpectedImprovement(Pass)"
    run -1 run_up_to_9_3 high.two low --baseline old/results.csv
    assert_equal "$(cat results/failures.csv)" high.two,Missing
}

@test "lines that match nothing are stale, whatever the selection" {
    printf 'high.two\nnosuch\n' >skips.txt
    printf '^high\n^absent\n' >flakes.txt
    printf '# Ours.\n# rule: mips.mistyped\nhigh.one,Fail\n' >known.txt
    run -0 run_cases low --skips skips.txt --flakes flakes.txt --baseline known.txt
    assert_output --partial "3 stale lines"
    assert_equal "$(jq -c .stale results/results.json)" \
        '["known.txt:2: # rule: mips.mistyped","skips.txt:2: nosuch","flakes.txt:2: ^absent"]'
}

@test "a line that matches everything is refused" {
    for line in 'nosuch|' '|nosuch' '(a||b)' '.*' 'low|.' 'x*'; do
        echo "$line" >list.txt
        run -2 run_cases --flakes list.txt
        assert_output --partial "list.txt:1: \"$line\" matches every case"
    done
    run -2 run_cases --skips list.txt
    assert_output --partial "matches every case"
    printf '%s\n' '^(high|low)' 'low\.(one|)' '^(?!low)' >list.txt
    run -0 run_cases --flakes list.txt
}

@test "a refreshed baseline keeps what people wrote" {
    cat >known.txt <<'END'
# Our driver.

# rule: mips.view-format
# Bug 12.
a.1,Fail
a.fixed,Fail
z.not-run,Fail

# All fixed.
b.fixed,Crash

# Bug 13.
b.worse,Fail
c.flaky,Fail
END
    run -1 record out --baseline known.txt a.1:Fail a.2:Fail a.fixed b.fixed "b.new:Fail:cause=a new cause" \
        "b.worse:Crash:cause=signal 11" c.flaky:Crash:retry=Pass c.new-flake:Fail:retry=Pass
    cp known.txt copy.txt
    # The shell empties the file first, so its reasons have to come from the run.
    "$RUNNER" baseline out >known.txt
    run -0 sed 's/^# source: .\+/# source: SOURCE/' known.txt
    assert_output - <<'END'
# Our driver.

# rule: mips.view-format
# Bug 12.
a.1,Fail
a.2,Fail
z.not-run,Fail

# Bug 13.
b.worse,Crash
c.flaky,Fail

# rule: mips.view-format
# other rules: none
# impact: pixels
# cause: a new cause
# source: SOURCE
b.new,Fail
END

    run -0 "$RUNNER" baseline out --out copy.txt
    assert_output --partial "2 lines added, 2 removed, 1 changed"
    cmp copy.txt known.txt
    run -0 "$RUNNER" baseline out --out copy.txt
    assert_output --partial "0 lines added, 0 removed, 0 changed"
}

@test "a baseline that cannot be printed is an error" {
    run -1 record out a:Fail
    print_to_full_disk() { "$RUNNER" baseline out >/dev/full; }
    run -2 print_to_full_disk
    assert_output --partial "cannot write the output"
}

@test "after a refresh, any run is as expected" {
    local outcomes=(Pass Skip Warn Fail Crash Timeout) causes=("one cause" another) baseline=() cases
    RANDOM=7
    mkdir known
    for _ in 1 2 3 4; do
        cases=()
        for name in {a,b}.{10..29}; do
            cases+=("$name:${outcomes[RANDOM % 6]}:cause=${causes[RANDOM % 2]}")
        done
        run -1 record out "${baseline[@]}" "${cases[@]}"
        run -0 "$RUNNER" baseline out --out known
        baseline=(--baseline known)
        run -0 record out "${baseline[@]}" "${cases[@]}"
    done
    assert_equal "$(ls known)" $'a.txt\nb.txt'
    assert_equal "$(grep -o '^[^#]' known/a.txt | sort -u)" a
}

@test "a failure that becomes a crash is not hidden by ExpectedFail" {
    edit cases.json ".[0].steps[0].desc.Width = $CRASHES"
    echo high.one,ExpectedFail,0.1 >known.txt
    run -1 run_cases --baseline known.txt
    assert_equal "$(cat results/failures.csv)" high.one,Crash
    assert_regex "$(jq -r '.cases[0].reason' results/results.json)" 'known.txt:1 says ExpectedFail'
    run -0 "$RUNNER" baseline results --out known.txt
    run -0 run_cases --baseline known.txt
}

@test "a long comment in a skip list is cut between characters" {
    printf '# x%s\nhigh\n' "$(printf 'é%.0s' {1..2000})" >skips.txt
    run -0 run_cases --skips skips.txt
    run jq -r '.cases[0].reason' results/results.json
    assert_output "x$(printf 'é%.0s' {1..79})... (skips.txt has the rest)"
}
