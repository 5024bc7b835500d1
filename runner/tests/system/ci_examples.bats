#!/usr/bin/env bats
# Runs the commands of docs/examples/ci for two nights, on the built-in device.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

# night RESULT: runs the example's commands on four cases that expect that result, and prints each exit status.
# The first command is a shard's. Those of the last job all run, even after one of them has failed.
night() {
    jq --arg result "$1" '.steps[0].returns = $result' >cases.json <<'END'
{"name": "texture.mine", "matrix": {"size": [1, 2, 3, 4]}, "steps": [
  {"call": "CreateTexture2D",
   "desc": {"Width": "$size", "Height": 1, "Format": "R8_UNORM", "BindFlags": ["SHADER_RESOURCE"]}}]}
END
    local -x PATH=${FAST_RUNNER%/*}:$PATH CI_NODE_TOTAL=4 CI_PIPELINE_ID=$1 GITHUB_RUN_ID=$1
    local shard
    rm -rf shards
    for shard in 1 2 3 4; do
        SHARD=$shard CI_NODE_INDEX=$shard sh -c "$(head -n 1 commands)" || return
    done
    last_job
}

last_job() {
    local -x PATH=${FAST_RUNNER%/*}:$PATH GITHUB_STEP_SUMMARY=changes.md
    local command
    rm -rf results
    tail -n +2 commands | while read -r command; do
        sh -c "$command"
        echo "status $?"
    done
}

# two_nights EXAMPLE
two_nights() {
    mkdir ci
    touch ci/baseline.txt ci/flakes.txt
    sed -En 's/^ *-? *(run: )?((d3dconform|test) .*)/\2/p' "$SOURCE_DIR/docs/examples/ci/$1" |
        sed 's|--target wine --driver /opt/driver|--cases cases.json|' >commands

    run -0 night S_OK
    assert_line --regexp '^4 passed, 0 failed'
    assert_equal "$(grep '^status' <<<"$output" | sort -u)" "status 0"
    run -0 last_job
    assert_equal "$(grep '^status' <<<"$output" | sort -u)" "status 0"

    run -0 night E_FAIL
    assert_line --regexp '^0 passed, 4 failed'
    assert_line "status 1"
    refute_line "status 2"
    grep -F "4 regressions" changes.md
    assert_equal "$(xmllint --xpath 'string(/*/@failures)' results/junit.xml)" 4
}

@test "the GitHub example shows a regression on the second night" {
    two_nights github.yml
}

@test "the GitLab example shows a regression on the second night" {
    two_nights gitlab.yml
}
