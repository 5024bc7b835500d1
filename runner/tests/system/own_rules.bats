#!/usr/bin/env bats
# The rules that a user's case file defines, and selecting cases with --rule.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/system/runs.bash
source "$BATS_TEST_DIRNAME/runs.bash"

SUMMARY="The atlas can be created."
SOURCE="Our bug 1234"

# Makes high.one fail under a rule of the file, and judges low.one under a rule of that case.
define_rules() {
    make_first_case_fail
    edit cases.json "{rules: {\"Game.Atlas\": {summary: \"$SUMMARY\", source: \"$SOURCE\"}}, cases: .}"
    edit cases.json '.cases[0].steps[0].rule = "game.atlas" | .cases[2].steps[0].rule = "game.font" |
        .cases[2].rules = {"game.font": {summary: "The font can be created.", source: "Our manual"}}'
}

assert_shows_rule() {
    for part in game.atlas "$SUMMARY" "$SOURCE"; do
        grep -qF "$part" "$1" || fail "$1 lacks $part"
    done
}

@test "a case's own rule shows wherever a rule does" {
    define_rules
    run_cases --out out >run.txt || true
    "$RUNNER" explain --cases cases.json game.atlas >rule.txt
    "$RUNNER" explain --cases cases.json high.one >case.txt
    "$RUNNER" rules --cases cases.json --coverage >rules.txt
    "$RUNNER" rules --cases cases.json >>rules.txt
    for shard in 1 2; do
        run run_cases --shard $shard/2 --out $shard
    done
    rm cases.json
    run -1 "$RUNNER" merge --out merged 1 2
    run -0 "$RUNNER" compare --out compared out merged
    for file in run.txt rule.txt case.txt rules.txt {out,merged}/{junit.xml,index.html} compared/index.html; do
        assert_shows_rule "$file"
    done
    grep -E '^game.atlas +no +0 +1 ' rules.txt
}

@test "a baseline checks a case's own rule" {
    define_rules
    run -1 run_cases
    run -0 "$RUNNER" baseline results --out known.txt
    grep -x "# source: $SOURCE" known.txt
    run -0 run_cases --baseline known.txt
    refute_output --partial stale
    edit cases.json 'del(.cases[0].steps[0].rule)'
    run -1 run_cases --baseline known.txt
}

@test "merge refuses shards that define a rule differently" {
    define_rules
    run run_cases --shard 1/2 --out 1
    edit cases.json '.rules[].source = "Another bug"'
    run run_cases --shard 2/2 --out 2
    run -2 "$RUNNER" merge --out merged 1 2
}

# assert_refused JQ-FILTER MESSAGE
assert_refused() {
    jq "$1" cases.json >wrong.json
    run -2 "$RUNNER" list --cases wrong.json
    assert_output --regexp 'wrong.json:[0-9]+: '
    assert_output --partial "$2"
}

@test "mistakes in own rules are refused" {
    define_rules
    assert_refused '.cases[0].steps[0].rule = "game.fomt"' 'step 1, rule: unknown rule "game.fomt"'
    assert_refused '.cases[2].steps[0].rule = "game.fomt"' 'did you mean "game.font"?'
    assert_refused '.cases[3].steps[0].rule = "game.font"' 'unknown rule "game.font"'
    assert_refused '.cases[0].steps[0].findings = ["game.atlas"]' 'unknown rule "game.atlas"'
    assert_refused 'del(.rules[].source)' source
    assert_refused '.rules[].summary = ""' 'need from 1 to'
    assert_refused '.rules["a b"] = .rules["Game.Atlas"]' 'letters, digits'
    assert_refused '.rules["mips.view-format"] = .rules["Game.Atlas"]' 'built-in rule'
    assert_refused '.rules["game.font"] = .rules["Game.Atlas"]' 'already defined'
    assert_refused '.rules = []' 'must be an object'
}

@test "--rule selects the cases that test a rule" {
    define_rules
    edit cases.json '.cases[1].steps[0].findings = ["texture.zero-size"]'
    run -0 "$RUNNER" list --cases cases.json --rule GAME
    assert_output $'high.one\nlow.one'
    run -0 "$RUNNER" list --cases cases.json --rule '*.font' --rule texture.zero-size
    assert_output $'high.two\nlow.one'
    run -0 run_cases low --rule game
    assert_equal "$(cut -d, -f1 results/results.csv)" low.one

    run -2 "$RUNNER" list --cases cases.json --rule game.atlsa
    assert_output --partial 'did you mean "game.atlas"?'
    run -2 run_cases low --rule game.atlas
    assert_output --partial "none of the selected cases"
}
