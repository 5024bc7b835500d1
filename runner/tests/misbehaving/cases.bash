# Writes cases for the misbehaving driver, in Bats tests.

# step MISBEHAVIOUR [KEYS]: a step that sets off that member of enum misbehaviour.
step() {
    local width
    width=$(awk -F '[ ,]+' -v name="$1" '$3 == "=" {n = $4 - 1} /^    [A-Z]/ {n++} $2 == name {print n; exit}' \
        "$SOURCE_DIR/runner/tests/misbehaving/misbehaviour.h")
    echo "{\"call\": \"CreateTexture2D\", ${2:+$2,} \"desc\": {\"Width\": $width, \"Height\": 1, \"MipLevels\": 1,
        \"Format\": \"R8G8B8A8_UNORM\", \"BindFlags\": [\"SHADER_RESOURCE\"]}}"
}

# write_cases STEPS...: cases.json, with the cases t.0, t.1 and so on.
write_cases() {
    local steps number=0
    for steps; do
        echo "{\"name\": \"t.$((number++))\", \"about\": \"A test.\", \"steps\": [$steps]}"
    done | jq --slurp . >cases.json
}

# The status of each case, in order of name.
statuses() {
    jq -r '[.cases[].status] | join(" ")' results/results.json
}
