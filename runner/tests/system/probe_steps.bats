#!/usr/bin/env bats
# The probe steps on the built-in device, which skips a valid one and must still refuse one that makes no sense.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/system/steps.bash
source "$SOURCE_DIR/runner/tests/system/steps.bash"

# probe STATUS KEYS-OF-THE-SET-UP KEYS-OF-THE-PROBE
probe() {
    run_steps "$1" "{\"setup\": $2}" "{\"probe\": \"lookups\", \"pixel_shader\": \"shader\", \"view\": \"view\", $3}"
}

@test "a probe is skipped, with the command that runs it" {
    probe 2 '"texture2d"' '"lookups": {"instruction": "Sample"}'
    assert_says "d3dconform run --target wine" "0 passed, 0 failed, 1 skipped"
}

@test "a mistake in the lookups stops the run" {
    probe 2 '"texture2d"' '"lookups": {"instruction": "Sample", "u": [1, 0]}'
    assert_says "lookups[0]: a range must be"
    probe 2 '"texture2d"' '"lookups": {"instruction": "Sample", "every_texel": true}'
    assert_says '"every_texel" goes only with Load'
    run_steps 2 '{"probe": "writes", "Format": "R8_UNORM"}'
    assert_says 'give either "pixel_shader" or "compute_shader"'
}

@test "lookups that do not fit the view or the sampler are the case's fault" {
    probe 1 '"texturecube"' '"lookups": {"instruction": "Load"}'
    assert_says "cannot use Load on a view of this dimension"
    probe 1 '"texture2d"' '"lookups": {"instruction": "SampleCmp"}'
    assert_says "SampleCmp needs a sampler with a comparison filter"
    probe 1 '"texture2d", "Format": "BC7_UNORM"' '"lookups": {"instruction": "Load"}'
    assert_says "cannot tell what a view of BC7_UNORM reads"
    probe 1 '"texture2d", "Format": "BC1_UNORM"' '"texels": "flat", "lookups": {"instruction": "Load"}'
    assert_says 'can only be "noise" or "codes"'
    probe 1 '"texture2d", "Width": 256' '"lookups": {"instruction": "Load", "every_texel": true}'
    assert_says "at most 4096 lookups"
}
