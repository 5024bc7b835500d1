#!/usr/bin/env bats
# Set-ups expand to real steps, are found in the right place, and name both use and definition in errors.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

# write_shared FILE: the set-up "buffer", whose definition starts on line 2 and whose step is on line 6.
write_shared() {
    cat >"$1" <<'END'
{"setups": {
  "buffer": {
    "required": ["size"], "optional": ["desc", "stride"],
    "defaults": {"as": "buffer", "flags": "SHADER_RESOURCE", "structure": "$stride"},
    "steps": [
      {"call": "CreateBuffer", "as": "$as",
       "desc": {"ByteWidth": "$size", "BindFlags": "$flags", "StructureByteStride": "$structure"}}]}}}
END
}

# write_case STEPS [SETUPS]: a case whose own set-ups are on line 2 and whose steps are on line 3.
write_case() {
    printf '{"name": "texture.own",\n "setups": {%s},\n "steps": [%s]}\n' "${2:-}" "$1" >case.json
}

# refused STEPS [SETUPS]
refused() {
    write_shared my.setups.json
    write_case "$@"
    run -2 "$RUNNER" list --cases case.json --cases my.setups.json
}

@test "explain shows the real calls, with arguments and defaults and without what was left out" {
    write_shared my.setups.json
    write_case '{"setup": "buffer", "size": 16}, {"SETUP": "Buffer", "AS": "second", "size": 32, "stride": 4, "flags": 0}'
    run -0 "$RUNNER" explain texture.own --cases case.json --cases my.setups.json
    assert_line '   1. buffer = CreateBuffer(desc: {ByteWidth: 16, BindFlags: SHADER_RESOURCE})'
    assert_line '   2. second = CreateBuffer(desc: {ByteWidth: 32, BindFlags: 0, StructureByteStride: 4})'
}

@test "one installed set-up gives a user's case a bound view, and a report names the real call" {
    write_case '{"setup": "bound-shader-view", "Width": 4, "StartSlot": 2},
                {"call": "PSGetShaderResources", "StartSlot": 2, "ppShaderResourceViews": ["view"]}'
    run -0 "$RUNNER" run --cases case.json --strict-findings
    write_case '{"setup": "bound-shader-view", "Width": 0}'
    run -1 "$RUNNER" run --cases case.json --strict-findings
    assert_output --partial 'texture = CreateTexture2D(desc: {Width: 0, '
}

@test "a file's set-up takes values from a matrix, whole objects included" {
    cat >case.json <<'END'
{"setups": {"make": {"required": ["desc"], "steps": [{"call": "CreateBuffer", "desc": "$desc"},
                                                     {"call": "Draw", "VertexCount": "$desc.ByteWidth"}]}},
 "cases": [{"name": "texture.own", "matrix": {"size": [16, 48]},
            "steps": [{"setup": "make", "desc": {"ByteWidth": "$size"}}]}]}
END
    run -0 "$RUNNER" explain texture.own.48 --cases case.json
    assert_line '   1. CreateBuffer(desc: {ByteWidth: 48})'
    assert_line '   2. Draw(VertexCount: 48)'
    /usr/bin/python3 -W ignore -m jsonschema -i case.json "$SOURCE_DIR/cases/case.schema.json"
}

@test "the schema accepts the installed set-ups and refuses a misspelt key in one" {
    validate=(/usr/bin/python3 -W ignore -m jsonschema "$SOURCE_DIR/cases/case.schema.json" -i)
    run -0 "${validate[@]}" "$SOURCE_DIR/cases/suite.setups.json"
    echo '{"setups": {"a": {"default": {}, "steps": [{"call": "Flush"}]}}}' >wrong.setups.json
    run -1 "${validate[@]}" wrong.setups.json
}

@test "a user's set-up hides an installed one, but not from the installed set-ups that use it" {
    mkdir folder
    echo '{"setups": {"mip-texture": {"steps": [{"call": "Flush"}]}}}' >folder/z.setups.json
    write_case '{"setup": "mip-texture"}, {"setup": "mip-view", "Width": 4}'
    mv case.json folder
    run -0 "$RUNNER" explain texture.own --cases folder
    assert_line '   1. Flush()'
    assert_line --partial '   2. texture = CreateTexture2D('
}

@test "a wrong value names the use and each definition on the way" {
    refused '{"setup": "outer"}' '"outer": {"steps": [{"setup": "buffer", "size": 16, "flags": "SHADER_RESURCE"}]}'
    assert_line --index 0 --partial 'case.json:3: case texture.own, step 1, desc.BindFlags: unknown constant'
    assert_line --index 1 '  my.setups.json:6: in the set-up "buffer"'
    assert_line --index 2 '  case.json:2: in the set-up "outer"'
}

@test "wrong names and parameters are refused" {
    refused '{"setup": "bufer"}'
    assert_output --partial 'case.json:3: case texture.own: unknown set-up "bufer"; did you mean "buffer"?'
    refused '{"setup": "buffer", "sise": 16}'
    assert_line --index 0 --partial 'case.json:3: case texture.own: unknown parameter "sise"; did you mean "size"?'
    assert_line --index 1 '  my.setups.json:2: in the set-up "buffer"'
    refused '{"setup": "buffer"}'
    assert_output --partial 'the parameter "size" is missing'
    refused '{"setup": 3}'
    assert_output --partial '"setup" must be a name, not a number'
    refused '{"setup": "a"}' $'"a": {"steps": [{"call": "$method"}]}'
    assert_line --index 0 --partial 'case.json:3: case texture.own: no parameter is called "method"'
    assert_line --index 1 '  case.json:2: in the set-up "a"'
    refused '{"setup": "a"}' $'"a": {"optional": ["x"], "steps": [{"call": "$x.call"}]}'
    assert_output --partial 'needs the parameter "x", which was left out'
    refused '{"setup": "a"}' $'"a": {"optional": ["x"], "steps": ["$x"]}'
    assert_output --partial 'these parameters leave the set-up without a step'
}

@test "a wrong definition is refused even if nothing uses it" {
    refused '{"call": "Flush"}' '"a": {"required": ["x"], "defaults": {"X": 1}, "steps": [{"call": "Flush"}]}'
    assert_output --partial 'case.json:2: case texture.own, setups.a: the parameter "X" is declared twice'
    refused '{"call": "Flush"}' '"a": {"optional": "x", "steps": [{"call": "Flush"}]}'
    assert_output --partial '"optional" must be a list of names, not a string'
    refused '{"call": "Flush"}' '"a": {"steps": []}'
    assert_output --partial '"steps" must be a list of at least one step'

    write_case '{"call": "Flush"}'
    write_shared other.setups.json
    run -2 "$RUNNER" list --cases case.json --cases my.setups.json --cases other.setups.json
    assert_output --partial 'other.setups.json:2: setups.buffer: this set-up is also defined at my.setups.json:2'
    write_shared misnamed.json
    run -2 "$RUNNER" list --cases misnamed.json
    assert_output --partial 'needs a name that ends in ".setups.json"'
}

# chain DEPTH USES [ARGUMENT]: set-ups "1" to "DEPTH", of which each uses the next USES times.
chain() {
    jq -nr --argjson depth "$1" --argjson uses "$2" --argjson argument "${3:-0}" '
        [range(1; $depth + 1) as $n | {"\($n)": {optional: ["x"], steps:
            (if $n == $depth then [{call: "Flush"}] else [range($uses) | {setup: "\($n + 1)", x: $argument}] end)}}]
        | add | tojson | .[1:-1]'
}

@test "nesting, steps and size have limits" {
    write_case '{"setup": "1"}' "$(chain 8 2)"
    run -0 "$RUNNER" list --cases case.json
    refused '{"setup": "1"}' "$(chain 9 1)"
    assert_output --partial 'set-ups nest deeper than the limit of 8'
    refused '{"setup": "1"}' "$(chain 8 200)"
    assert_output --partial 'more than the limit of 256 steps'
    refused '{"setup": "1", "x": 1}' "$(chain 8 1 "$(jq -nc $'[range(100) | "$x"]')")"
    assert_output --partial 'expands past the limit of 16 MiB'
    refused '{"setup": "a"}' '"a": {"steps": [{"setup": "b"}]}, "b": {"steps": [{"setup": "a"}]}'
    assert_output --partial 'the set-up "a" uses itself'
    refused '{"call": "Flush"}' "$(chain 1025 1)"
    assert_output --partial 'more than the limit of 1024 set-ups'
    refused '{"call": "Flush"}' "\"a\": {\"optional\": $(jq -nc '[range(33) | "p\(.)"]'), \"steps\": [{}]}"
    assert_output --partial 'more than the limit of 32 parameters'
}
