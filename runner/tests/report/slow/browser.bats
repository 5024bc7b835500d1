#!/usr/bin/env bats
# Opens index.html in Chromium, with a script appended that uses the page as a reader would.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

RECORD=$BINARY_DIR/tests/made_up_run
MARKUP='</script><img id=intruder src=x>'
CASES=(mips.a.r8_uint:Fail:format=R8_UINT mips.a.r8_unorm:Pass:format=R8_UNORM
    "mips.b.$MARKUP:Fail:cause=$MARKUP:format=$MARKUP" "msaa.c:Fail:cause=a sample is misplaced:evidence=positions")

# play SCENARIO: runs that function of browser.js on out/index.html. It puts its verdict in the page's title.
play() {
    local options=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
        --disable-component-update --disable-sync --user-data-dir=profile --virtual-time-budget=20000)
    ((EUID != 0)) || options+=(--no-sandbox)
    cat out/index.html <(echo '<script>') "$BATS_TEST_DIRNAME/browser.js" <(echo "play($1)</script>") >page.html
    chromium "${options[@]}" --dump-dom "file://$PWD/page.html" >dom.html
    assert_equal "$(grep -oP '<title>\K[^<]*' dom.html | head -n 1)" "scenario passed"
}

@test "the report filters its cases and shows a failure" {
    run -1 "$RECORD" out --adapter "$MARKUP" --about "$MARKUP" "${CASES[@]}"
    play readOneRun
}

@test "compare shows runs side by side" {
    run -0 "$RECORD" old mips.a.r8_uint:Pass:format=R8_UINT mips.a.r8_unorm:Pass:format=R8_UNORM
    run -1 "$RECORD" new "${CASES[@]}"
    run -0 "$RUNNER" compare --out out old new
    play compareRuns
}
