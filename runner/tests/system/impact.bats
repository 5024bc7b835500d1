#!/usr/bin/env bats
# The impact of a divergence: where it comes from, how it orders the reports, and how --fail-on gates by it.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/system/runs.bash
source "$BATS_TEST_DIRNAME/runs.bash"

MIXED=(a.lenient.{1..3}:Fail:impact=lenient:cause=accepted b.answer:Fail:impact=answer:cause=misreported
    b.pixels:Fail:cause=garbled c.pass "d.crash:Crash:cause=signal 11" d.warn:Warn)

# texture_case NAME DESCRIPTION-CHANGES STEP-CHANGES [STEP...]
texture_case() {
    jq -n --arg name "$1" --argjson desc "$2" --argjson step "$3" '{$name, steps: ([{call: "CreateTexture2D", as: "t",
        desc: ({Width: 4, Height: 4, MipLevels: 0, Format: "R8G8B8A8_UNORM", MiscFlags: ["GENERATE_MIPS"],
                BindFlags: ["SHADER_RESOURCE", "RENDER_TARGET"]} + $desc)} + $step] + $ARGS.positional)}' \
        --jsonargs "${@:4}"
}

@test "the impact is derived from the way in which a step diverges" {
    local generate=('{"fill": "t", "with": "noise"}' '{"call": "CreateShaderResourceView", "resource": "t", "as": "v"}'
        '{"call": "GenerateMips", "view": "v"}')
    {
        texture_case accepted '{}' '{"returns": "E_INVALIDARG"}'
        texture_case other-code '{}' '{"returns": "S_FALSE"}'
        texture_case refused '{"Width": 0}' '{}' | jq '.steps[0].findings = ["texture.zero-size"]'
        texture_case valid-call '{}' '{}' "${generate[@]}" '{"check": "t", "is": "unchanged", "rule": "mips.view-format"}'
        # The built-in device carries out no invalid call, so the case lists a mistake that it does not make.
        texture_case wrong-call '{}' '{}' "${generate[@]}" '{"check": "t", "is": "unchanged", "rule": "mips.view-format"}' |
            jq '.steps[3].findings = {one_of: [[], ["mips.view-format"]]}'
    } | jq -s . >cases.json
    run -1 "$RUNNER" run --cases cases.json
    assert_output --partial $'\n  impact    pixels\n'
    run -0 jq -r '.cases[] | "\(.name) \(.divergences[0].impact)"' results/results.json
    assert_output $'accepted lenient\nother-code answer\nrefused missing\nvalid-call pixels\nwrong-call lenient'
}

@test "the summary, JUnit and diff lead with crashes and wrong pixels" {
    run -0 record old a.lenient.{1..3} b.answer b.pixels c.pass d.crash d.warn:Warn
    run -1 record out "${MIXED[@]}"
    assert_output --regexp 'Unexpected.*Crashes and hangs.*signal 11.*Wrong pixels.*garbled.*misreported.*accepted'
    assert_output --partial - <<'END'
  crash    1 cause in 1 case
  pixels   1 cause in 1 case
  answer   1 cause in 1 case
  lenient  1 cause in 3 cases
END
    assert_equal "$(grep -oP ' type="\K\w+' out/junit.xml | xargs)" "crash pixels answer lenient lenient lenient"
    run -1 "$RUNNER" diff old out
    assert_output --regexp 'Crashes and hangs.*d\.crash.*Wrong pixels.*b\.pixels.*b\.answer.*a\.lenient'
    run -1 "$RUNNER" diff --markdown old out
    assert_equal "$(grep -oP '\| \K[a-z]+(?= \|$)' <<<"$output" | xargs)" "crash pixels answer lenient"
}

@test "--fail-on chooses what fails the run, and changes no status" {
    run -1 record all "${MIXED[@]}"
    run -1 record out --fail-on 'Pixels, crash' "${MIXED[@]}"
    assert_line "With --fail-on crash,pixels, 2 results fail the run."
    diff all/results.csv out/results.csv
    assert_equal "$(cat out/failures.csv)" $'b.pixels,Fail\nd.crash,Crash'
    assert_equal "$(xmllint --xpath 'concat(/*/@failures, /*/@errors, count(//failure), count(//system-out))' \
        out/junit.xml)" 1115

    run -0 record out --fail-on missing "${MIXED[@]}"
    run -1 record out --fail-on warn a:Crash
    run -1 record out --fail-on missing,warn "${MIXED[@]}"
    assert_equal "$(cat out/failures.csv)" d.warn,Warn
    assert_equal "$(xmllint --xpath 'string(//failure/../@name)' out/junit.xml)" warn
}

@test "--fail-on sees every divergence of a case" {
    run -1 record out --fail-on lenient a:Fail:second=lenient
    run -1 record out --fail-on pixels a:Crash:second=pixels
    run -0 record out --fail-on answer a:Fail:warning=first
    run -1 record out --fail-on warn a:Fail:warning=first
}

@test "--fail-on excuses nothing that leaves the run in doubt" {
    run -1 record out --fail-on crash a b:Missing
    run -1 record out --fail-on crash a:Fail:retry=Pass
    run -1 record out --fail-on pixels a:Fail:impact=lenient:retry=pixels
    echo a,Fail >known.txt
    run -1 record out --fail-on crash --baseline known.txt a

    texture_case layer '{}' '{"findings": ["texture.zero-size"]}' >cases.json
    run -1 "$RUNNER" run --cases cases.json --fail-on crash
    texture_case case '{}' '{}' '{"fill": "t", "with": "noise", "level": 9}' >cases.json
    run -1 "$RUNNER" run --cases cases.json --fail-on crash
}

@test "the lists of a repeated --fail-on add up" {
    make_first_case_fail
    run -1 run_cases --fail-on missing --fail-on crash
    assert_equal "$(jq -r .fail_on results/results.json)" crash,missing
}

@test "a wrong --fail-on list is refused" {
    run -2 run_cases --fail-on crash,pixel
    assert_output --partial '--fail-on: "pixel" is not an impact; did you mean "pixels"?'
    run -2 run_cases --fail-on crash,
    run -2 run_cases --fail-on none
}

@test "merge keeps the gate, and refuses shards that were judged differently" {
    make_first_case_fail
    for shard in 1 2; do
        run -0 run_cases --shard $shard/2 --out $shard --fail-on pixels,crash
    done
    run -0 "$RUNNER" merge --out whole 1 2
    assert_output --partial "3 passed, 1 failed"

    run run_cases --shard 2/2 --out default
    run -2 "$RUNNER" merge --out whole 1 default
    assert_output --partial '--fail-on lists differ: "crash,pixels" and "the default"'
    run -0 run_cases --shard 2/2 --out strict --fail-on crash,pixels --strict-findings
    run -2 "$RUNNER" merge --out whole 1 strict
    assert_output --partial --strict-findings
}

@test "with warn, a baseline and a flake list can accept warnings" {
    run -1 record out --fail-on warn a:Warn b
    run -0 "$RUNNER" baseline out --out known.txt
    run -0 record out --fail-on warn --baseline known.txt a:Warn b
    echo '^a' >flakes.txt
    run -0 record out --fail-on warn --flakes flakes.txt a:Warn b
}

@test "a baseline records the impact, and a graver one is unexpected" {
    run -1 record old a:Fail:impact=lenient b:Fail:impact=lenient
    run -0 "$RUNNER" baseline old --out known.txt
    assert_equal "$(grep impact known.txt)" "# impact: lenient"
    run -1 record new --baseline known.txt a:Fail:impact=lenient b:Fail
    assert_output --partial "lists it with the impact lenient, which is now pixels"
    run -1 "$RUNNER" diff old new
    assert_line "1 regression, 0 fixes"
    run -0 "$RUNNER" diff new old

    run -0 "$RUNNER" baseline new --out known.txt
    assert_equal "$(grep -E 'impact|Fail' known.txt | xargs)" "# impact: lenient a,Fail # impact: pixels b,Fail"
    run -0 record out --baseline known.txt a:Fail:impact=lenient b:Fail:impact=lenient
    run -0 "$RUNNER" baseline out --out known.txt
    assert_equal "$(grep impact known.txt | sort -u)" "# impact: lenient"
}

@test "a group keeps its comment when all its cases have a graver impact" {
    printf '%s\n' "# rule: mips.view-format" "# other rules: none" "# impact: answer" "# Bug 12." a,Fail b,Fail >known.txt
    run -1 record out --baseline known.txt a:Fail b:Fail
    "$RUNNER" baseline out | diff - <(sed s/answer/pixels/ known.txt)
}

@test "prose after the label is no impact, and is kept" {
    printf '%s\n' "# rule: mips.view-format" "# impact: missing textures in one game" a,Fail >known.txt
    run -0 record out --baseline known.txt a:Fail
    run -0 "$RUNNER" baseline out
    assert_line "# impact: missing textures in one game"
    assert_line "# impact: pixels"
}

@test "results with no impact open, and are no better or worse for it" {
    run -1 record new a:Fail b
    run -1 record old a:Fail b
    edit old/results.json 'del(.cases[].divergences[]?.impact) | .seconds = 9'
    run -0 "$RUNNER" diff old new
    run -0 "$RUNNER" diff new old
    run -1 "$RUNNER" merge --out merged old
    run -1 grep impact merged/results.json
}
