#!/usr/bin/env bats
# The drop-in DLL's paths and settings, and what check-log makes of its log.

# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

@test "relative paths, a cut log and mistyped settings" {
    mkdir game data
    cp "$WIN64_DIR"/tests/{application.exe,awkward_driver.dll} "$WIN64_DIR/proxy/d3d11.dll" game
    printf '{"type":"fin' >cut.jsonl
    cat >script <<'END'
export D3DCONFORM_MUTE=mips.single-level
D3DCONFORM_JSON=cut.jsonl D3DCONFORM_DRIVER=awkward_driver.dll wine game/application.exe debug data
D3DCONFORM_JSON=typos.jsonl D3DCONFORM_DRIVER=nosuch D3DCONFORM_MODE=enforse D3DCONFORM_LEVLE=9_1 \
    D3DCONFORM_MUTE='*' wine game/application.exe >/dev/null
END
    run -0 "$FAST_RUNNER" with-wine sh -e script
    assert_output --partial "the awkward driver got flags"
    assert [ ! -e data/cut.jsonl ]

    run -0 jq -Rr 'fromjson? | select(.type == "active") | .driver, .adapter != "", .muted' cut.jsonl
    assert_output $'C:\\windows\\system32\\d3d11.dll\ntrue\nmips.single-level'

    run -1 "$RUNNER" check-log typos.jsonl
    assert_output --partial 'cannot use "nosuch" as the driver'
    assert_output --partial 'ignoring "enforse" in D3DCONFORM_MODE'
    assert_output --partial 'did you mean D3DCONFORM_LEVEL?'
    assert_output --partial 'muting "*" hides every error of Direct3D 11'
    assert_line "0 errors, 0 warnings, 0 info; 4 problems in the layer"
}
