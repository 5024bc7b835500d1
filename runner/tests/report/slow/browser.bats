#!/usr/bin/env bats
# Opens index.html in Chromium, and uses the page as a reader would.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

RECORD=$BINARY_DIR/tests/made_up_run
MARKUP='</script><img id=intruder src=x>'
CASES=(mips.a.r8_uint:Fail:format=R8_UINT mips.a.r8_unorm:Pass:format=R8_UNORM
    "mips.b.$MARKUP:Fail:cause=$MARKUP:format=$MARKUP" "msaa.c:Fail:cause=a sample is misplaced:evidence=positions")

MANY=(a.crash:Crash:cause=segfault a.fixed a.flake:Fail:retry=Pass a.known:Fail a.listed:Fail a.missing:Missing
    a.pass.{1,2}:Pass:format=F001 a.skip:Skip a.timeout:Timeout:cause=hung a.warn:Warn b.both:Fail:second=lenient
    "b.count:Fail:impact=lenient:cause=accepted:axes=format+F001+count+4" b.cube.1:Pass:format=CUBE_FORMAT
    b.cube.2:Fail:impact=lenient:cause=accepted:axes=format+CUBE_FORMAT
    b.warned-first:Fail:warning=first:impact=answer:cause=misreported)
for number in {001..251}; do
    MANY+=("c.many.$number:Fail:cause=garbled:format=F$(printf %03d $((10#$number % 4)))")
done

# answer_of CALL [WIDTH]: makes that call of browser.js on out/index.html.
answer_of() {
    /usr/bin/python3 "$BATS_TEST_DIRNAME/browser.py" out/index.html "${2:-1280}" "$1" 2>chromium.log 3>&- 4>&-
}

play() {
    assert_equal "$(answer_of "$@")" "scenario passed"
}

# follow_every_count RUN...
follow_every_count() {
    play "followEveryCount($(for run in "$@"; do cut -d, -f1 "$run/results.csv"; done | jq -Rnc '[inputs]'))"
}

# record_with_lists OUT: the cases of MANY then have every status.
record_with_lists() {
    printf '%s\n' "# Bug seventy-seven" a.fixed,Fail a.known,Fail gone,Fail >known.txt
    echo listed >flakes.txt
    run -1 "$RECORD" "$1" --baseline known.txt --flakes flakes.txt "${MANY[@]}"
}

compare_with_other_run() {
    local wide=()
    for count in {10..25}; do
        wide+=("d.$count:Pass:axes=format+R32G32B32A32_TYPELESS+count+$count")
    done
    record_with_lists a-long-name-for-the-folder-of-one-run
    run -1 "$RECORD" other a.crash a.known:Fail a.only-here.1:Fail a.pass.1:Fail:format=F001 \
        b.count:Pass:axes=format+F001+count+4 c.many.{001..009}:Pass:format=F001 \
        "${wide[@]}"
    run -0 "$RUNNER" compare --out out a-long-name-for-the-folder-of-one-run other
}

@test "the report filters its cases and shows a failure" {
    run -1 "$RECORD" out --adapter "$MARKUP" --about "$MARKUP" "${CASES[@]}"
    play "readOneRun()"
}

@test "compare shows runs side by side" {
    run -0 "$RECORD" old mips.a.r8_uint:Pass:format=R8_UINT mips.a.r8_unorm:Pass:format=R8_UNORM
    run -1 "$RECORD" new "${CASES[@]}"
    run -0 "$RUNNER" compare --out out old new
    play "compareRuns()"
}

@test "every count and cell of one run opens that many cases" {
    run -1 "$RECORD" out "${MANY[@]}"
    follow_every_count out
}

@test "every count and cell of a run with a baseline opens that many cases" {
    record_with_lists out
    follow_every_count out
}

@test "every count and cell of a comparison opens that many cases" {
    compare_with_other_run
    follow_every_count a-long-name-for-the-folder-of-one-run other
}

@test "the report shows every status and impact, and finds what it shows" {
    record_with_lists out
    play "readEveryStatus()"
}

@test "Back returns to each place that the reader left" {
    local cases=()
    for number in {001..251}; do
        cases+=("c.many.$number:Fail:format=F$number")
    done
    run -1 "$RECORD" out "${cases[@]}"
    play "keepThePlace()"
}

@test "a comparison of a shard and a killed run is filtered by each one's status" {
    run -0 "$RECORD" shard --shard 1/2 a.1 a.2 a.3 a.4
    run -137 "$RECORD" killed --killed-after 2 a.1:Fail a.2:Fail a.3 a.4
    run -0 "$RUNNER" compare --out out shard killed
    play "compareUnfinishedRuns()"
}

@test "a link to a cause does not depend on the cause's position" {
    run -1 "$RECORD" out a.1:Fail
    link=$(answer_of "followCauseLink()")
    assert_regex "$link" group=
    run -1 "$RECORD" out a.0:Crash a.1:Fail
    assert_equal "$(answer_of "followCauseLink()")" "$link"
}

@test "a comparison fits a phone" {
    compare_with_other_run
    play "fitAPhone()" 390
}
