# What the tests of `d3dconform launch` share. layer/tests/windows/launched.c is the program.

# Copies the program, since a test may put DLLs beside it.
install_launched() {
    mkdir -p "${1:-.}"
    cp "$WIN64_DIR"/tests/launched{,_importing}.exe "${1:-.}"
}

# logged FOLDER: the rules of the errors and warnings in the log, sorted, with "active" for each device.
logged() {
    jq -r 'select(.type == "finding" and .severity != "info" or .type == "active") | .rule // .type' \
        "$1/findings.jsonl" | sort | xargs
}
