#!/usr/bin/env bats
# check-log: which logs pass, which fail, and which cannot be trusted.

# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

# Written by release 0.1.0: two programs under Wine, then one on Linux. Never regenerate it.
SAMPLE=$SOURCE_DIR/runner/tests/report/samples/layer-log-0.1.0.jsonl

line() { printf '{"type":"%s",%s,"process":%d,"device":1}\n' "$1" "$2" "${PROCESS:-32}"; }
active() { line active '"message":"m"'; }
summary() { line summary "\"message\":\"m\",\"errors\":$1,\"warnings\":$2,\"info\":0"; }
counted() { line "$1" "\"rule\":\"$2\",\"severity\":\"$3\",\"call\":\"c\",\"count\":$4,\"message\":\"${5:-m}\""; }
an_error() { counted finding mips.view-format error 1 'A \u001b message.'; }
a_warning() { counted finding mips.single-level warning 1; }
problem() { counted problem layer.problem warning 1 "$1"; }

@test "a log of release 0.1.0 opens whole, however it was saved" {
    cp "$SAMPLE" plain
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' plain; } >windows
    { printf '\xff\xfe' && iconv -f UTF-8 -t UTF-16LE plain; } >wide
    for log in plain windows wide; do
        run -1 "$RUNNER" check-log "$log"
        assert_line "error mips.view-format: 103 times, first at $log:6"
        assert_line "error msaa.flip-model: 1 time, first at $log:13"
        assert_line "warning portability.texture-format: 2 times, first at $log:5"
        assert_line --partial "layer.problem at $log:15: ignoring \"strict\" in D3DCONFORM_MODE"
        assert_line "104 errors, 3 warnings, 0 info; 1 problem in the layer"
    done
}

@test "a log of release 0.1.0 is held to its summaries" {
    head -n 2 "$SAMPLE" >clean
    run -0 "$RUNNER" check-log --fail-on info clean
    head -n 7 "$SAMPLE" | grep -v '"severity":"error"' >stripped
    run -2 "$RUNNER" check-log stripped
    assert_output --partial "stripped:6: the summary counts 1 of severity error, but the lines before it have 0"
}

@test "findings fail from the chosen severity up" {
    { active && a_warning && summary 0 1; } >log
    run -0 "$RUNNER" check-log log
    assert_line "0 errors, 1 warning, 0 info"
    run -1 "$RUNNER" check-log log --fail-on Warning
    run -2 "$RUNNER" check-log log --fail-on all
    assert_output --partial "--fail-on takes info, warning or error"
}

@test "repeats add up, and messages are escaped" {
    { active && an_error && an_error && counted repeats mips.view-format error 5000000000 && summary 5000000002 0; } >log
    run -1 "$RUNNER" check-log log
    assert_line "error mips.view-format: 5000000002 times, first at log:2"
    assert_output --partial 'A \x1b message.'
    refute_output --partial incomplete
}

@test "each problem is listed and fails" {
    { problem one && problem two && problem one && active && summary 0 0; } >log
    run -1 "$RUNNER" check-log log
    assert_line "layer.problem at log:1 and 1 more: one"
    assert_line "layer.problem at log:2: two"
}

@test "a file without a device fails, even beside a good one" {
    { active && summary 0 0; } >good
    : >empty
    problem "cannot attach" >unattached
    for log in empty unattached; do
        run -2 "$RUNNER" check-log good "$log"
        assert_output --partial "$log: the layer never attached"
    done
    assert_output --partial "cannot attach"
    run -2 "$RUNNER" check-log good absent
}

@test "another tool's JSON is not a log" {
    for foreign in '{"type":"suite"}' '{"type":"active"}' '[]' 7 "$(line suite '"message":"m"')" \
        "$(counted finding r fatal 1)" "$(counted repeats r info -1)"; do
        echo "$foreign" >alone
        run -2 "$RUNNER" check-log alone
        { active && summary 0 0 && echo "$foreign"; } >mixed
        run -2 "$RUNNER" check-log mixed
        assert_output --partial "mixed:3: not a line that the layer writes"
    done
    echo "d3dconform: error: text" >text
    run -2 "$RUNNER" check-log text
    assert_output --partial "text:1: not a line of JSON"
}

@test "a cut line fails, whatever is allowed" {
    { active && an_error | head -c 60; } >log
    run -2 "$RUNNER" check-log --allow-unfinished log
    assert_output --partial "log:2: the line is cut short"
}

@test "a cut line, half a character and zeros leave the other processes' lines readable" {
    { active && printf '{"type":"finding","object":"m\xc3\0\0' && PROCESS=7 && active && an_error && summary 1 0; } >log
    run -1 "$RUNNER" check-log log
    assert_line "error mips.view-format: 1 time, first at log:3"
    assert_output --partial "log:2: the line is cut short"
    refute_output --partial "process 7"
}

@test "a device without a summary fails, though a later run has the same process id" {
    { active && a_warning && active && summary 0 0; } >log
    run -2 "$RUNNER" check-log log
    assert_output --partial "log:1: device 1 in process 32 has no summary"
    run -0 "$RUNNER" check-log --allow-unfinished log
}

@test "a log without its beginning fails" {
    { a_warning && summary 0 1; } >log
    run -2 "$RUNNER" check-log log
    assert_output --partial "log:1: the active line of device 1 in process 32 is missing"
}

@test "runs that overlap under one process id pass, in one file or split over two" {
    { active && active && a_warning && a_warning; } >first
    { summary 0 1 && summary 0 1; } >second
    run -0 "$RUNNER" check-log first second
    cat first second >both
    run -0 "$RUNNER" check-log both
}

# layer_log ERRORS [OPTION VALUE]: the layer itself writes log.jsonl, with that member of d3dconform_options set.
layer_log() {
    rm -f log.jsonl
    "$BINARY_DIR/tests/write_layer_log" "$@"
}

@test "the layer's own log is counted past its repeat limit" {
    layer_log 100
    run -1 "$RUNNER" check-log log.jsonl
    assert_line "error mips.view-format: 100 times, first at log.jsonl:2"
    assert_output --partial 'a "quoted" format'
    refute_output --partial incomplete
}

@test "muting is shown, and fails if it hides every error or names no rule" {
    layer_log 0 mute mips.view-format
    run -0 "$RUNNER" check-log log.jsonl
    assert_output --partial "muted: mips.view-format"
    layer_log 0 mute '*'
    run -1 "$RUNNER" check-log log.jsonl
    assert_output --partial 'muting "*" hides every error'
    layer_log 0 mute mips.nosuch
    run -1 "$RUNNER" check-log log.jsonl
    assert_output --partial 'ignoring "mips.nosuch"'
}

@test "a log of errors alone cannot show that there were no warnings" {
    layer_log 0 least_severity error
    run -0 "$RUNNER" check-log log.jsonl
    assert_output --partial "0 errors"
    run -2 "$RUNNER" check-log log.jsonl --fail-on warning
    assert_output --partial "everything below error"
}

@test "an option that is out of range fails" {
    layer_log 0 least_severity 3
    run -1 "$RUNNER" check-log log.jsonl
    assert_output --partial d3dconform_options.least_severity
    layer_log 0 mode 2
    run -1 "$RUNNER" check-log log.jsonl
    assert_output --partial d3dconform_options.mode
}
