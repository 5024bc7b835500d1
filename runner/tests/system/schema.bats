#!/usr/bin/env bats
# The JSON schema accepts and refuses what the loader does.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

# validate FILE...: this uses Debian's own Python, which has the packaged jsonschema whatever else is on the path.
validate() {
    /usr/bin/python3 -W ignore -m jsonschema --error-format $'{error.message:.300}\n' "${@/#/--instance=}" \
        "$SOURCE_DIR/cases/case.schema.json"
}

# write_case JQ-FILTER: a valid case, with the filter applied to its step.
write_case() {
    jq ".steps[0] |= ($1)" >case.json <<'END'
{"name": "texture.a", "steps": [{"call": "CreateTexture2D", "desc": {"Width": 4, "Format": "R8_UNORM"}}]}
END
}

@test "every case file fits the schema" {
    validate "$SOURCE_DIR"/cases/*/*.json "$SOURCE_DIR"/runner/tests/*/calls.json
}

@test "the schema and the loader refuse the same mistakes" {
    write_case .
    validate case.json
    run -0 "$RUNNER" list --cases case.json
    for mistake in '.desc.Format = "R8_UNROM"' '.desc.Depth = 4' '.call = "CreateTexture4D"' \
        '.findings = ["no.rule"]'; do
        write_case "$mistake"
        run -1 validate case.json
        run -2 "$RUNNER" list --cases case.json
    done
}
