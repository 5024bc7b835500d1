#!/usr/bin/env bats
# merge joins the shards of one run, and refuses anything else.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/system/runs.bash
source "$BATS_TEST_DIRNAME/runs.bash"

SIX_CASES=(a.1:Fail a.2 "a.3:Skip:cause=no 8x" "b.1:Crash:cause=signal 11" b.2:Fail b.3:Warn)

# record_shard OUT I/N [OPTIONS]: a shard fails or passes by the cases that fall to it.
record_shard() {
    record "$1" --shard "${@:2}" "${SIX_CASES[@]}" || [[ $? == 1 ]]
}

# refused MESSAGE RUN...
refused() {
    run -2 "$RUNNER" merge --out merged "${@:2}"
    assert_output --partial "$1"
    [[ ! -e merged ]]
}

@test "four merged shards equal the whole run" {
    printf '%s\n' '# Why.' b.2,Fail c.gone,Fail >known.txt
    run -1 record whole --baseline known.txt "${SIX_CASES[@]}"
    for i in 1 2 3 4; do
        record_shard $i $i/4 --baseline known.txt
    done
    run -1 "$RUNNER" merge --out merged 3 1 4/results.json 2
    diff -r -I '"started":' -I '^"seconds":' whole merged
}

@test "merge needs each shard once" {
    record_shard 1 1/2
    record_shard 2 2/2
    refused "missing shard: 1/2" 2
    refused "shard 1/2 is there twice" 1 2 1
    record_shard other 2/3
    refused "split in 2 shards and the other in 3" 1 other
}

@test "merge refuses shards with another target, layer mode, baseline or selection" {
    record_shard 1 1/2
    record_shard other 2/2 --target warp
    refused 'targets differ: "wine" and "warp"' 1 other
    record_shard other 2/2 --layer enforce
    refused "layer modes differ" 1 other
    echo a.1,Fail >known.txt
    record_shard other 2/2 --baseline known.txt
    refused "baselines differ" 1 other
    run -1 record other --shard 2/2 "${SIX_CASES[@]:1}"
    refused "selections differ" 1 other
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
