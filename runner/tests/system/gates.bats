#!/usr/bin/env bats
# run, list, diff, merge, compare and baseline exit with 0 only if they checked what they were asked to check.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

# Release 0.1.0 wrote the baseline and the two results here. They must never be changed to suit a later release.
RELEASED=$SOURCE_DIR/runner/tests/report/version-1/nights

# Widths that the misbehaving driver answers to.
PASSES=100
FAILS=106

# NAME FEATURE-LEVEL WIDTH
one_case() {
    jq -n --arg name "$1" --arg level "$2" --argjson width "$3" '{$name, about: "A test.", device: {$level}, steps: [
        {call: "CreateTexture2D", desc: {Width: $width, Height: 1, MipLevels: 1, Format: "R8G8B8A8_UNORM",
                                         BindFlags: ["SHADER_RESOURCE"]}}]}'
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    {
        one_case high.one 11_0 $PASSES
        one_case high.two 10_0 $PASSES
        one_case low.one 9_3 $PASSES
        one_case low.two 9_3 $PASSES
    } | jq -s . >cases.json
}

run_cases() {
    "$RUNNER" run --cases cases.json --driver "$BINARY_DIR/tests/misbehaving" --jobs 1 "$@"
}

run_up_to_9_3() {
    MISBEHAVE=up-to-9_3 run_cases "$@"
}

make_first_case_fail() {
    edit cases.json ".[0].steps[0].desc.Width = $FAILS"
}

# FILE FILTER
edit() {
    jq "$2" "$1" >edited.json
    mv edited.json "$1"
}

# FAULT OPTIONS...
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

    run -1 run_with_fault skips_the_last_level --baseline known.txt --out new
    assert_output --partial "lists it for another failure, under mips.srgb-linear"
    run -1 "$RUNNER" diff old new
    assert_output --partial "Fail -> Fail  mips.levels-written"
    run -0 "$RUNNER" baseline new --out known.txt
    assert_output --partial "1 line added, 1 removed"
    run -0 run_with_fault skips_the_last_level --baseline known.txt
}

@test "a refresh names the other rules of a group, after which a further one is new" {
    make_first_case_fail
    edit cases.json '.[0].steps += [.[0].steps[0] + {rule: "texture.usage"}]'
    printf '# rule: api.valid-call\n# Bug 12.\nhigh.one,Fail\n' >known.txt
    run -0 run_cases --baseline known.txt
    run -0 "$RUNNER" baseline results --out known.txt
    assert_regex "$(cat known.txt)" $'# rule: api.valid-call\n# other rules: texture.usage\n# Bug 12'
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

@test "merge refuses shards with other lists, cases or run ids" {
    echo low.two >list.txt
    run -0 run_cases --shard 1/2 --out 1
    for stranger in "--skips list.txt:skip lists differ" "--flakes list.txt:flake lists differ" \
        "--run-id 7:run ids differ"; do
        read -ra options <<<"${stranger%:*}"
        run -0 run_cases --shard 2/2 --out 2 "${options[@]}"
        run -2 "$RUNNER" merge --out merged 1 2
        assert_output --partial "${stranger#*:}"
    done
    edit cases.json '.[0].steps[0].desc.Height = 2'
    run -0 run_cases --shard 2/2 --out 2
    run -2 "$RUNNER" merge --out merged 1 2
    assert_output --partial "the case files differ"
}

@test "merge refuses shards whose drivers differ in anything but their path" {
    run -0 run_cases --shard 1/2 --out 1
    run -0 run_cases --shard 2/2 --out 2
    for change in 'adapter = "Another"' 'version = "2"' 'backend = "Vulkan: another"' 'files = {"d3d11.dll": "00"}'; do
        jq ".drivers[0].$change" 2/results.json >other.json
        run -2 "$RUNNER" merge --out merged 1 other.json
        assert_output --partial "d3d11 drivers differ in ${change%% *}"
    done
    jq '.drivers = []' 2/results.json >other.json
    run -2 "$RUNNER" merge --out merged 1 other.json
    assert_output --partial "only one of them had a d3d11 driver"
    jq '.drivers[0].library = "elsewhere"' 2/results.json >other.json
    run -0 "$RUNNER" merge --out merged 1 other.json
}

@test "merge refuses shards that were offered different feature levels" {
    run -0 run_up_to_9_3 high --shard 2/2 --out 2
    run -0 run_cases high --shard 1/2 --out 1
    run -2 "$RUNNER" merge --out merged 1 2
    assert_output --partial "one offered d3d11 at feature level 11_0"

    run -0 run_up_to_9_3 --shard 1/2 --out 1
    run -0 run_up_to_9_3 --shard 2/2 --out 2
    run -0 "$RUNNER" merge --out merged 1 2
}

@test "merge refuses last night's shard, unless the run id says that it belongs" {
    run -0 run_cases --shard 1/2 --out 1
    run -0 run_cases --shard 2/2 --out 2
    edit 1/results.json '.started = "2027-01-01T02:00:00Z"'
    edit 2/results.json '.started = "2026-12-31T14:00:00Z"'
    run -0 "$RUNNER" merge --out merged 1 2
    edit 2/results.json '.started = "2026-12-31T13:59:59Z"'
    run -2 "$RUNNER" merge --out merged 1 2
    assert_output --partial "2 is left from an earlier run"
    edit 1/results.json '.run_id = "7"'
    edit 2/results.json '.run_id = "7"'
    run -0 "$RUNNER" merge --out merged 1 2
}

@test "a run of nothing but skips shows nothing, though one shard may be such" {
    run -2 run_up_to_9_3 high
    run -2 "$RUNNER" baseline results --out known.txt
    [ ! -e known.txt ]

    echo high >skips.txt
    run -0 run_cases high.one low.one --skips skips.txt --shard 1/2 --out 1
    run -0 run_cases high.one low.one --skips skips.txt --shard 2/2 --out 2
    run -0 "$RUNNER" merge --out merged 1 2
    run -0 run_cases high --skips skips.txt --shard 1/2 --out 1
    run -0 run_cases high --skips skips.txt --shard 2/2 --out 2
    run -2 "$RUNNER" merge --out merged 1 2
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

@test "list refuses more shards than cases" {
    run -2 "$RUNNER" list --cases cases.json --shard 5/5
    assert_output --partial "more shards than the 4 cases"
}

@test "a baseline of release 0.1.0 still holds, and a refresh only adds comments" {
    cp "$RELEASED"/{cases.json,baseline.txt,skips.txt} .
    run -0 run_cases --baseline baseline.txt --skips skips.txt
    assert_output --partial "2 passed, 0 failed, 1 skipped, 3 failed as expected"
    run -0 "$RUNNER" diff "$RELEASED/with-baseline.json" results
    run -0 "$RUNNER" baseline results --out baseline.txt
    run -1 diff "$RELEASED/baseline.txt" baseline.txt
    assert_output $'0a1,2\n> # d3d11 feature level: 11_0\n> \n6a9\n> # other rules: none'
}

@test "results of release 0.1.0 open whole, and tell a lost feature level from a skip list" {
    run -0 "$RUNNER" merge --out merged "$RELEASED/with-baseline.json"
    diff "$RELEASED/with-baseline.json" merged/results.json
    "$RUNNER" baseline "$RELEASED/with-baseline.json" | grep -v '^# other rules' | diff - "$RELEASED/baseline.txt"
    run -1 "$RUNNER" diff "$RELEASED/with-baseline.json" "$RELEASED/up-to-10_0.json"
    assert_output --partial "2 regressions, 0 fixes"
}
