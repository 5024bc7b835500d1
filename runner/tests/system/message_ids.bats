#!/usr/bin/env bats
# docs/message-ids.md counts an id as checked if it has a row in layer/output/message_ids, so each row must be raised.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

@test "every row of message ids is raised, by a case or by message_ids/calls.c" {
    export RAISED_ROWS=$PWD/raised
    "$BINARY_DIR/tests/message_id_calls" | sort -u >rows
    assert [ -s rows ]
    run -0 "$BINARY_DIR/bin/d3dconform_message_ids" run --strict-findings

    run -0 comm -23 rows <(sort -u raised)
    assert_output ""
}
