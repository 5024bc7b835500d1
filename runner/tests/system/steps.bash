# Runs a case whose steps a test gives.

# run_steps STATUS STEP...: the steps are JSON objects. The run must end with that exit status.
run_steps() {
    local steps
    printf -v steps '%s,' "${@:2}"
    echo "{\"name\": \"t\", \"about\": \"A test.\", \"steps\": [${steps%,}]}" >case.json
    run "-$1" "$RUNNER" run --cases case.json --jobs 1
}

# assert_says TEXT...: the output has each of the texts.
assert_says() {
    local text
    for text; do
        assert_output --partial "$text"
    done
}

# result JQ-FILTER: a part of the case's result.
result() {
    jq -cr ".cases[0] | $1" results/results.json
}
