#!/usr/bin/env bats
# Mistakes with mapping, queries, threads, swap chains and references, under the drop-in d3d11.dll on wined3d.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=layer/tests/windows/lifetimes.bash
source "$SOURCE_DIR/layer/tests/windows/lifetimes.bash"

@test "each mistake is reported, its corrected form is silent, and what is alive at exit is logged" {
    assert_lifetimes_reported
}
