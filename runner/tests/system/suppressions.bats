#!/usr/bin/env bats
# check-log: suppression files, the grouping of findings, and JUnit. layer/tests/slow/sites.bats has a real program.

# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

# finding RULE SEVERITY SITE NAME [EVENT]: one line of a log.
finding() {
    jq -nc --arg rule "$1" --arg severity "$2" --arg site "$3" --arg name "$4" --arg event "${5:-}" '
        ($site | split("+")[0]) as $file |
        {type: "finding", $rule, $severity, call: "ID3D11DeviceContext::GenerateMips", count: 1, message: "m", fix: "f",
         objects: [{$name, description: "Buffer of 4 bytes"}], events: [$event | select(. != "")], $site,
         stack: [$site], modules: [{name: $file, path: "/absent/\($file)", build: "1"}], process: 1, device: 1}'
}

# log FILE: a whole log, with the findings on standard input.
log() {
    {
        echo '{"type":"active","message":"m","process":1,"device":1}'
        cat
        echo '{"type":"summary","message":"m","errors":0,"warnings":0,"info":0,"process":1,"device":1}'
    } >"$1"
}

usual_findings() {
    finding mips.single-level warning game.exe+0x10 sky
    finding mips.view-format error game.exe+0x30 'Größe <1>' UI
    finding mips.view-format error ui.dll+0x20 atlas
    finding mips.view-format error game.exe+0x30 ""
}

@test "findings are grouped by rule and site, gravest first" {
    usual_findings | log log
    run -1 "$RUNNER" check-log log
    assert_equal "$(grep -E '^(error|warning|  site|  also)' <<<"$output" | tr -s ' ')" \
        "error mips.view-format: 2 times, first at log:3
 site game.exe+0x30
 also Buffer of 4 bytes
error mips.view-format: 1 time, first at log:4
 site ui.dll+0x20
warning mips.single-level: 1 time, first at log:2
 site game.exe+0x10"
    assert_line --partial "no source lines for ui.dll: /absent/ui.dll does not exist"
}

@test "a suppression file gives the same result however it was saved" {
    usual_findings | log log
    printf '%s\n' '# Known.' 'mips.view-format object="Größe *" event=UI # Why.' '* module=ui.dll' 'msaa event=x' >plain
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' plain; } >windows
    { printf '\xff\xfe' && iconv -f UTF-8 -t UTF-16LE plain; } >wide
    { printf '\xfe\xff' && iconv -f UTF-8 -t UTF-16BE plain; } >big-endian
    LC_ALL=C tr '[:lower:]' '[:upper:]' <plain >upper
    tr '\n' '\r' <plain >mac
    sed 's/^/\t/; s/=/ = /g; s/$/ /' plain | head -c -1 >spaced
    for file in plain windows wide big-endian upper mac spaced; do
        run -1 "$RUNNER" check-log log --suppress "$file"
        assert_line --partial "suppressed 1 by $file:2: "
        assert_line --partial "unused $file:4 matched nothing"
        assert_line "1 error, 1 warning, 0 info; 2 suppressed"
    done
}

@test "a bad line is refused with its place and cause" {
    usual_findings | log log
    while IFS='|' read -r line cause; do
        printf '\n\n%b\n' "$line" >known
        run -2 "$RUNNER" check-log log --suppress known
        assert_output --partial "known:3: $cause"
    done <<'END'
mips.view-fromat|"mips.view-fromat" is not a rule
mips object=ui atlas|"atlas" is not of the form KEY=VALUE
mips object="ui|the value of object has no closing quote
mips object= # none|object has no value
mips name=x|"name" is not one of
object=x|the line must begin with a rule
mips module=bin/ui.dll|module takes the name of a file
mips sites=0|sites=0 is not a number
*|the line would suppress every finding
mips object=Gr\xf6e|byte 0xf6 is not UTF-8
END
    run -2 "$RUNNER" check-log log --suppress absent
}

@test "written suppressions hold any name, survive moved offsets and miss a new site" {
    names=('a "b" \c' 'x*' '#' $'two\nlines' "$(printf 'é%.0s' {1..250})" 'a=b' "")
    for name in "${names[@]}"; do finding mips.view-format error "my game.exe+0x10" "$name"; done >findings
    log old <findings
    printf '# Mine.\r\nmsaa event=x' >known
    run -0 "$RUNNER" check-log old --write-suppressions known
    assert_line "added 7 lines to known"
    assert_equal "$(head -n 2 known)" $'# Mine.\r\nmsaa event=x\r'
    run -0 "$RUNNER" check-log old --write-suppressions known
    assert_line "added 0 lines to known"

    sed 's/0x10/0x48/g' findings | log moved
    run -0 "$RUNNER" check-log moved --suppress known
    assert_line "0 errors, 0 warnings, 0 info; 7 suppressed"
    { cat findings && finding mips.view-format error "my game.exe+0x20" ""; } | log planted
    run -1 "$RUNNER" check-log planted --suppress known
    assert_line --partial "matches 2 call sites"
}

@test "suppressions can be written from a log of release 0.1.0" {
    grep -v '"problem"' "$SOURCE_DIR/runner/tests/report/samples/layer-log-0.1.0.jsonl" >old
    run -0 "$RUNNER" check-log old --write-suppressions known
    run -0 "$RUNNER" check-log old --suppress known --fail-on info
    assert_line "0 errors, 0 warnings, 0 info; 107 suppressed"
}

@test "the layer's suppressions are counted, and those that it leaves are applied" {
    printf '%s\n' 'mips object=mäp*' 'msaa event=x' >known
    D3DCONFORM_SUPPRESS=known "$BINARY_DIR/tests/write_layer_log" 100
    run -0 "$RUNNER" check-log log.jsonl
    assert_line "suppressed 100 by known:1: mips object=mäp*"
    assert_line "unused known:2 matched nothing: msaa event=x"

    echo 'mips.view-format sites=1' >known
    D3DCONFORM_SUPPRESS=known "$BINARY_DIR/tests/write_layer_log" 10
    run -0 "$RUNNER" check-log log.jsonl
    assert_line "0 errors, 0 warnings, 0 info; 110 suppressed"
}

@test "JUnit has a case for each rule and site, and one for the log" {
    usual_findings | log log
    echo '* module=ui.dll' >known
    count() { xmllint --xpath "count($1)" junit.xml; }
    run -1 "$RUNNER" check-log log --suppress known --junit junit.xml
    assert_equal "$(count //testcase) $(count //failure) $(count //skipped) $(count //error)" "4 1 1 0"
    assert_equal "$(count '//testsuite[@tests=4][@failures=1]//failure[contains(., "Größe <1>")]')" 1

    head -n 2 log >cut.jsonl
    for broken in cut.jsonl absent; do
        run -2 "$RUNNER" check-log "$broken" --junit junit.xml
        assert_equal "$(count //error)" 1
    done
}

@test "an earlier JUnit file does not pass for that of a check that is refused" {
    usual_findings | log log
    echo '<testsuites errors="0"/>' >junit.xml
    echo 'mips name' >known
    run -2 "$RUNNER" check-log log --suppress known --junit junit.xml
    run -0 xmllint --xpath 'string(//error/@message)' junit.xml
    assert_output --partial "known:1:"
}

@test "no option overwrites a log" {
    usual_findings | log log
    cp log copy
    run -2 "$RUNNER" check-log --junit log copy
    run -2 "$RUNNER" check-log --write-suppressions log copy
    cmp log copy
}
