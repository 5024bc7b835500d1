#!/usr/bin/env bats
# A --driver folder without the DLL of an API that the baseline knows.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

# The folder has d3d11.dll only.
run_both_apis() {
    "$RUNNER" run --target wine --driver "$WIN64_DIR/tests/misbehaving" --jobs 1 \
        mips.flags-all.11_0 d3d12.samples.quality-too-high "$@"
}

@test "a case that the baseline lists is Missing, and the others are skipped" {
    echo d3d12.samples.quality-too-high.4,Fail >known.txt
    run -1 run_both_apis --baseline known.txt
    assert_output --partial "has no d3d12.dll, but the baseline has a result for the case"
    assert_equal "$(cat results/failures.csv)" d3d12.samples.quality-too-high.4,Missing
}

@test "every case of an API with a feature level in the baseline is Missing" {
    echo '# d3d12 feature level: 11_0' >known.txt
    run -1 run_both_apis --baseline known.txt
    assert_output --partial "1 passed, 0 failed, 0 skipped, 2 missing"
}
