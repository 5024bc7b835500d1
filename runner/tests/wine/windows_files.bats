#!/usr/bin/env bats
# d3dconform.exe locks its --out folder and rewrites a baseline by other system calls than on Linux.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

@test "the Windows build locks its folder, and keeps a baseline's hard link" {
    echo '{"name": "t", "steps": [{"call": "CreateTexture2D", "as": "texture",
        "desc": {"Width": 0, "Height": 4, "Format": "R8_UNORM", "BindFlags": ["SHADER_RESOURCE"]}}]}' >t.json
    run -1 "$RUNNER" run --strict-findings --cases t.json --out shard
    cp -R shard out
    echo '# Mine.' | tee plain.txt >one.txt
    ln one.txt other.txt
    mkdir slow
    mkfifo slow/results.json
    cat >commands.sh <<'END'
# The first command holds the folder while it waits for its input.
wine "$1" merge --out out slow/results.json >first.txt 2>&1 &
exec 5>slow/results.json
wine "$1" merge --out out shard 5>&-
echo "second: $?"
cat shard/results.json >&5
exec 5>&-
wait $!
wine "$1" merge --out out shard
echo "third: $?"
wine "$1" baseline shard --out plain.txt && wine "$1" baseline shard --out one.txt
END
    run -0 "$RUNNER" with-wine timeout 120 sh commands.sh "$WIN64_DIR/bin/d3dconform.exe"
    assert_output --partial "another d3dconform is writing to this folder"
    assert_line "second: 2"
    assert_line "third: 1"
    assert_equal "$(ls -A out)" "$(ls -A shard)"
    grep -qx t,Fail plain.txt
    cmp plain.txt other.txt
}
