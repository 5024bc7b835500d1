#!/usr/bin/env bats
# Mistakes from public bug reports, under the drop-in d3d11.dll on wined3d.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=layer/tests/windows/mistakes.bash
source "$SOURCE_DIR/layer/tests/windows/mistakes.bash"

@test "each mistake gets Microsoft's id, and its corrected form is silent" {
    assert_mistakes_reported ""
}
