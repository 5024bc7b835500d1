#!/usr/bin/env bats
# Case files load as users save them. A mistaken or oversized one gets a quick answer that names the cause.
# shellcheck disable=SC2016 # The dollar signs are the case files' own.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

STEPS='[{"call": "CreateTexture2D", "as": "texture",
    "desc": {"Width": 4, "Height": 4, "Format": "R8_UNORM", "BindFlags": ["SHADER_RESOURCE"]}}]'

# refused TEXT MESSAGE
refused() {
    printf '%s\n' "$1" >t.json
    run -2 "$RUNNER" list --cases t.json
    assert_output --partial "$2"
}

# shellcheck disable=SC1112 # The curly quotes are the point.
@test "each common mistake in JSON has a message and a column of its own" {
    refused '{“name”: "t"}' 't.json:1:2: this is a curly quote'
    refused '{"é": “t”}' 't.json:1:7: this is a curly quote'
    refused '{"name": "t”, "steps": []}' 't.json:1:12: this is a curly quote'
    refused '{"about": "a “good” one" "name": "t"}' 'is a comma, colon, quote or bracket missing'
    refused '{"about": "C:\cases"}' 't.json:1:14: a backslash in a JSON string must be doubled'
    refused '{"about": "C:\users"}' 't.json:1:14: a backslash in a JSON string must be doubled'
    refused '{"about": "C:\", "name": "t"}' 't.json:1:14: this backslash keeps the quote from ending'
    refused '{"a": NaN}' 't.json:1:7: JSON has no NaN or Infinity'
    refused '{"a": [1, -Infinity]}' 't.json:1:11: JSON has no NaN or Infinity'
    refused '{"a": 0x10}' 't.json:1:7: JSON has no hexadecimal numbers'
    refused '{"a": True}' 't.json:1:7: JSON spells these true, false and null'
    refused $'{"a":\xc2\xa01}' 't.json:1:6: this is a no-break or invisible space'
    refused $'{"a": "b,\n"c": 1}' 't.json:1:10: the string has no closing quote'
    refused $'```json\n{}\n```' 't.json:1:1: this is a Markdown code fence'
    refused '{info: 1}' 't.json:1:2: a key or a word needs double quotes'
}

@test "only a close name is suggested" {
    refused '{"name": "t", "steps": [{"call": "Frobnicate"}]}' 'unknown call "Frobnicate"'
    refute_output --partial "did you mean"
    refused '{"name": "t", "steps": [{"call": "CreateTextrue2D"}]}' 'did you mean "CreateTexture2D"?'
    refused '{"name": "t", "judges": "nobody", "steps": []}' 'the choices are "driver", "layer"'
    run -2 "$RUNNER" run --colour
    assert_output --partial 'run has no option "--colour"; see d3dconform run --help'
}

@test "a matrix that is a list keeps its names when keys are sorted" {
    jq -n "{name: \"t\", matrix: {z: [1, 2], a: [\"x\"]}, steps: $STEPS}" >object.json
    jq --sort-keys '.matrix = [{z: .matrix.z}, {a: .matrix.a}]' object.json >list.json
    run -0 "$RUNNER" list --cases object.json
    assert_line --partial t.2.x
    assert_equal "$("$RUNNER" list --cases list.json 2>&1)" "$output"
    refused '{"name": "t", "matrix": [{"a": [1], "b": [2]}], "steps": []}' 'must be one axis'
    refused '{"name": "t", "matrix": [{"a": [1]}, {"A": [2]}], "steps": []}' 'the axis "A" is already on line 1'
}

@test "a baseline line is not lost to sorted keys" {
    jq -n --sort-keys "{name: \"t\", matrix: {z: [1, 2], a: [\"x\"]}, steps: $STEPS}" >t.json
    echo t.2.x,Fail >known.txt
    run -2 "$RUNNER" run --cases t.json --baseline known.txt
    assert_output --partial "known.txt:1: t.2.x is now called t.x.2"
    # The same parts, but of another case's name.
    echo x.2.t,Fail >known.txt
    run -0 "$RUNNER" run --cases t.json --baseline known.txt
    assert_output --partial "2 passed"
}

@test "a long text is not multiplied by a matrix" {
    jq -n "{name: \"t\", about: (\"é\" * 524288), matrix: {a: [range(20)], b: [range(10)]}, steps: $STEPS}" >t.json
    run -0 "$RUNNER" run --cases t.json --out out
    (($(stat --format %s out/results.json) < 40 << 20))
    run -0 "$RUNNER" run --cases t.json t.0.0 --out out
    assert_equal "$(jq '.cases[0].about | length' out/results.json)" 524288

    jq -n "{name: \"t\", matrix: {(\"a\" * 1048576): [range(100)], b: [range(10)]}, steps: $STEPS}" >t.json
    run -2 "$RUNNER" list --cases t.json
    assert_output --partial "past the limit of 512 MiB"
}

@test "a file past its limit is refused unread" {
    truncate --size $((1024 * 1024 * 1024 + 1)) results.json
    ASAN_OPTIONS=${ASAN_OPTIONS:-}:max_allocation_size_mb=64 run -2 "$RUNNER" baseline results.json
    assert_output --partial "results.json: larger than the limit of 1024 MiB"
}

@test "a file loads with a byte order mark, with CRLF and blank lines, or as UTF-16" {
    printf '{"name": "t",\n"about": "café", "steps": %s}\n' "$STEPS" >clean
    { printf '\xef\xbb\xbf' && cat clean; } >marked.json
    sed 's/$/\r\n\r/' clean >crlf.json
    { printf '\xff\xfe' && iconv -f UTF-8 -t UTF-16LE clean; } >wide.json
    for file in marked crlf wide; do
        run -0 "$RUNNER" explain t --cases $file.json
        assert_output --partial café
    done
}

@test "UTF-16 with a NUL, a lone surrogate or half a unit is refused" {
    printf '\xff\xfe[\0]\0\0\0x\0' >nul.json
    printf '\xff\xfe[\0]\0\n\0\0\xd8' >surrogate.json
    printf '\xff\xfe[\0]\0x' >odd.json
    for refusal in "nul.json:1: byte 0x00" "surrogate.json:2: byte 0xed" "odd.json:1: byte 0x00"; do
        run -2 "$RUNNER" list --cases "${refusal%%:*}"
        assert_output --partial "$refusal is not UTF-8 text"
    done
}

@test "a file in another encoding, or past a limit, is refused" {
    printf '{"name": "t",\n"about": "caf\xe9", "steps": []}' >latin1.json
    echo '{"name": "t"}' | iconv -f UTF-8 -t UTF-16LE >unmarked.json
    truncate --size 17M large.json
    head -c 100000 /dev/zero | tr '\0' [ >deep.json
    for refusal in "latin1.json:2: byte 0xe9 is not UTF-8 text" "unmarked.json:1: byte 0x00 is not UTF-8 text" \
        "large.json: larger than the limit of 16 MiB"; do
        run -2 "$RUNNER" list --cases "${refusal%%:*}"
        assert_output --partial "$refusal"
    done
    run -2 "$RUNNER" list --cases deep.json
    assert_output --partial "deeper than the limit of 32"
}

# three_are_refused API STEP: the step takes 256 MiB.
three_are_refused() {
    refused "{\"name\": \"t\", \"device\": {\"api\": \"$1\"}, \"steps\": [$2, $2,"$'\n'"$2]}" "t.json:2: case t, step 3"
    assert_output --partial "would take 768 MiB, and the limit is 512 MiB"
}

@test "a case has a limit for all its resources together" {
    local texture='"desc": {"Width": 16384, "Height": 16384, "Format": "R8_UNORM"}'
    three_are_refused d3d11 '{"call": "CreateTexture2D", '"$texture}"
    three_are_refused d3d11 '{"call": "CreateBuffer", "desc": {"ByteWidth": 268435456}}'
    three_are_refused d3d12 '{"call": "CreateCommittedResource", '"$texture}"
    three_are_refused d3d12 '{"call": "CreateHeap", "SizeInBytes": 268435456, "Flags": 0}'
}

@test "of several files with mistakes, the first is named, even if its mistake is a clash with an earlier file" {
    local name
    for name in a b c d; do
        jq -n --arg name $name --argjson steps "$STEPS" \
            '{$name, $steps, rules: {"my.rule": {summary: "The same.", source: "A note"}}}' >$name.json
    done
    run -0 "$RUNNER" list --cases .
    assert_equal "${#lines[@]}" 4
    echo '{' >d.json
    sed -i 's/The same/Another/' c.json
    run -2 "$RUNNER" list --cases .
    assert_output --regexp 'c\.json:[0-9]+: .*is already defined'
    sed -i 's/Width/Wide/' b.json
    run -2 "$RUNNER" list --cases .
    assert_output --regexp 'b\.json:[0-9]+: .*unknown key "Wide"'
}

@test "a mistake in a pipe is named, though the pipe can be read only once" {
    echo "{\"name\": \"a\", \"steps\": $STEPS}" >a.json
    run -2 "$RUNNER" list --cases a.json --cases <(echo '{"name": "b", "steps": [{"call": "Frobnicate"}]}')
    assert_output --partial 'unknown call "Frobnicate"'
}
