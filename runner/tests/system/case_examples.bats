#!/usr/bin/env bats
# The cases that the manual shows fit the schema and pass.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

# examples_pass COUNT: standard input has that many blocks of JSON, and each is a case file that passes.
examples_pass() {
    awk '/^```json$/ {file = "example-" ++n ".json"; next} /^```$/ {file = ""} file {print >file}'
    local examples=(example-*.json)
    assert_equal "${#examples[@]}" "$1"
    for example in "${examples[@]}"; do
        /usr/bin/python3 -W ignore -m jsonschema -i "$example" "$SOURCE_DIR/cases/case.schema.json"
        run -0 "$RUNNER" run --strict-findings --cases "$example"
        assert_output --partial ' passed, 0 failed, 0 skipped'
    done
}

@test "the examples of docs/cases.md" {
    examples_pass 4 <"$SOURCE_DIR/docs/cases.md"
}

@test "the case for a new call in docs/contributing.md" {
    sed -n '/^## Adding a case for a new call/,/^## /p' "$SOURCE_DIR/docs/contributing.md" | examples_pass 1
}

@test "the example of docs/layer-cases.md" {
    examples_pass 1 <"$SOURCE_DIR/docs/layer-cases.md"
}

@test "the example of docs/shaders.md" {
    examples_pass 1 <"$SOURCE_DIR/docs/shaders.md"
}

@test "the example of docs/resource-model.md" {
    examples_pass 1 <"$SOURCE_DIR/docs/resource-model.md"
}
