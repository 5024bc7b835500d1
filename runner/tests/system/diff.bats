#!/usr/bin/env bats
# diff sorts the changes between two runs, and exits with 0 only if it compared all that it was asked to.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/system/runs.bash
source "$BATS_TEST_DIRNAME/runs.bash"

@test "diff lists regressions and fixes" {
    echo a,Fail >known.txt
    run -1 record old a b:Fail c:Fail d e:Fail gone
    run -1 record new --baseline known.txt a:Fail b "c:Crash:cause=signal 11" "d:Skip:cause=no 8x" e:Fail new:Fail
    run -1 "$RUNNER" diff old new
    assert_output --partial - <<'END'
Regressions
  Crashes and hangs
      1  Fail -> Crash  signal 11
         c
  Wrong pixels
      1  Pass -> Fail  mips.view-format: a level changed
         a
      1  absent -> Fail  mips.view-format: a level changed
         new
  Other
      1  Pass -> Skip  no 8x
         d

Fixes
  Wrong pixels
      1  Fail -> Pass
END
    assert_line "4 regressions, 1 fix, 1 case not checked"
    run -1 "$RUNNER" diff old new --markdown
    assert_line "| c | Fail | Crash | signal 11 | crash |"
}

@test "each change of outcome has its kind" {
    local outcomes=(Pass Skip Warn Fail Crash Timeout Missing) old kinds index
    local -A totals=(
        [-]="0 regressions, 0 fixes; exit status 0"
        [R]="1 regression, 0 fixes; exit status 1"
        [F]="0 regressions, 1 fix; exit status 0"
        [N]="0 regressions, 0 fixes, 1 case not checked; exit status 1"
        [O]="0 regressions, 0 fixes, 1 other change; exit status 0"
    )
    for outcome in "${outcomes[@]}"; do
        record "old-$outcome" "a:$outcome" b || [[ $? == 1 ]]
        record "new-$outcome" "a:$outcome" b c || [[ $? == 1 ]]
    done
    # A row for each old outcome, and a column for each new one.
    while read -r old kinds; do
        for index in "${!outcomes[@]}"; do
            run "$RUNNER" diff "old-$old" "new-${outcomes[index]}" a b
            assert_equal "$old to ${outcomes[index]}: ${lines[-1]}; exit status $status" \
                "$old to ${outcomes[index]}: ${totals[${kinds:index:1}]}"
        done
    done <<'END'
Pass    -RRRRRR
Skip    O-ORRRN
Warn    FO-RRRR
Fail    FOO-RRR
Crash   FOOO-OR
Timeout FOOOO-R
Missing OOORRRN
END
}

@test "a new cause under the same rule is listed" {
    run -1 record old "a:Fail:cause=one cause"
    run -1 record new a:Fail:cause=another
    run -0 "$RUNNER" diff old new
    assert_output --partial "Fail -> Fail  mips.view-format: another (it was mips.view-format: one cause)"
}

@test "diff fails for cases that vanished, unless its patterns leave them out" {
    run -0 run_cases --out old
    run -0 run_cases low high.one --out new
    run -1 "$RUNNER" diff old new
    assert_output --partial "1 case not checked"
    run -1 "$RUNNER" diff old new high
    run -0 "$RUNNER" diff old new low high.one
    run -2 "$RUNNER" diff old new high.two
    assert_output --partial 'new: no case matches "high.two"'
}

@test "diff names the driver beneath, and the files tested" {
    run -0 run_cases --out old
    run -0 run_cases --out new
    edit new/results.json '.drivers[0] += {backend: "Vulkan: another", files: {"d3d11.dll": "0123456789abcdef"}}'
    run -0 "$RUNNER" diff old new
    assert_line --regexp '^New: .*, Vulkan: another, d3d11.dll 0123456789ab$'
}

@test "diff and compare refuse one run given twice" {
    run -0 run_cases --out old
    cp old/results.json copy.json
    run -2 "$RUNNER" diff old copy.json
    assert_output --partial "hold the same run"
    run -2 "$RUNNER" compare --out page old copy.json
    assert_output --partial "hold the same run"
}

@test "diff refuses runs that it cannot compare" {
    run -0 run_cases --out old
    run -0 run_cases --out new
    run -0 "$RUNNER" diff old new
    for change in '.target = "wine"' '.layer_mode = "report"'; do
        jq "$change" new/results.json >other.json
        run -2 "$RUNNER" diff old other.json
        assert_output --partial "side by side"
    done

    run -0 run_cases --shard 1/2 --out shard
    run -2 "$RUNNER" diff shard new
    assert_output --partial "the old run is shard 1/2"

    jq '.cases[] += {status: "Missing", outcome: "Missing"}' old/results.json >killed.json
    run -2 "$RUNNER" diff killed.json new
    assert_output --partial "nothing was compared"
}

@test "a driver that gains a capability has not regressed, and one that loses it has" {
    jq '. + [("set", "clear") | {name: "format.\(.)", about: "A test.", device: {level: "10_0"},
        steps: [{require: "format-support", Format: "R11G11B10_FLOAT", (.): "MIP_AUTOGEN"}]}]' cases.json >all.json
    run_formats() { "$RUNNER" run --cases all.json --jobs 1 "$@"; }
    D3DCONFORM_TEST_FAULT=hides_autogen_for_one_format run -0 run_formats --driver "$BINARY_DIR/tests/faulty" --out less
    run -0 run_formats --baseline less/results.csv --out more
    assert_equal "$(grep -c '^format.clear,Pass' less/results.csv)$(grep -c '^format.clear,Skip' more/results.csv)" 11
    run -0 "$RUNNER" diff less more
    run -1 "$RUNNER" diff more less
    assert_output --partial "1 regression"
}

@test "diff points out runs that may be swapped" {
    run -0 run_cases --out old
    run -0 run_cases --out new
    edit old/results.json '.started = "2000-01-01T00:00:00Z"'
    run -0 "$RUNNER" diff old new
    refute_output --partial swapped
    run -0 "$RUNNER" diff new old
    assert_output --partial swapped
}

@test "compare leaves the page of a run alone, and replaces its own" {
    run -0 run_cases --out old
    run -0 run_cases --out new
    cp new/index.html page.html
    run -2 "$RUNNER" compare --out new old new
    assert_output --partial "new holds a run"
    cmp page.html new/index.html
    run -0 "$RUNNER" compare --out both old new
    run -0 "$RUNNER" compare --out both new old
}
