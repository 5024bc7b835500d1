#!/usr/bin/env bats
# The options of run and list, and what they promise.
# shellcheck disable=SC2016 # The dollar signs are the case files' own.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

# The call is valid, so t.returns.e_fail fails and t.returns.s_ok passes.
setup() {
    cd "$BATS_TEST_TMPDIR" || return
    cat >t.json <<'END'
{"name": "t.returns", "about": "A test.", "matrix": {"result": ["E_FAIL", "S_OK"]}, "steps": [
  {"call": "CreateTexture2D", "desc": {"Width": 4, "Height": 1, "MipLevels": 1, "Format": "R8G8B8A8_UNORM",
   "BindFlags": ["SHADER_RESOURCE"]}, "returns": "$result"}]}
END
}

# refused MESSAGE ARGUMENT...
refused() {
    run -2 "$RUNNER" "${@:2}"
    assert_output --partial "$1"
}

# statuses_in FOLDER
statuses_in() {
    cut -d, -f1,2 "$1/results.csv"
}

@test "a mistaken command or option is refused" {
    refused 'usage: d3dconform COMMAND'
    refused 'there is no command "rnu"; did you mean "run"?' rnu
    refused 'run has no option "--tagret=wine"; did you mean "--target"?' run --tagret=wine
    refused 'run has no option "-j2"' run -j2
    refused '--out needs a value' run --out
    refused '--out needs a value' run --out ''
    refused '--verbose takes no value' run --verbose=1
}

@test "a value that an option cannot take is refused" {
    refused '--target takes llvmpipe, wine, system or warp, not "vulkan"' run --target vulkan
    refused '--target warp needs d3dconform.exe on Windows' run --target WARP
    refused '--target llvmpipe needs --layer enforce' run --layer Report
    refused '--jobs takes a number from 1 to 256' run --jobs 0
    refused '--jobs takes a number' run --jobs 2x
    refused '--timeout takes seconds' run --timeout nan
    refused '--timeout takes seconds' run --timeout -1
    for shard in 0/4 5/4 1; do
        refused '--shard takes I/N' run --shard $shard
    done
    refused 'more shards than the 2 cases' run --cases t.json --shard 1/3
    refused 'more shards than the 2 cases' list --cases t.json --shard 3/3
}

@test "a file, driver or adapter that cannot be used is refused" {
    mkdir broken
    echo text >broken/llvmpipe.so
    refused 'absent.txt: cannot read it' run --cases t.json --baseline absent.txt
    refused '--driver absent: there is no such folder' run --cases t.json --driver absent
    refused 'it has no llvmpipe.so' run --cases t.json --driver .
    refused 'it has neither d3d11.dll nor d3d12.dll' run --cases t.json --driver . --target wine
    refused 'cannot load the device' run --cases t.json --driver broken
    refused $'there is no adapter "1". Those present:\n  0: llvmpipe' run --cases t.json --adapter 1
    refused 't.json: cannot make this folder' run --cases t.json --out t.json
}

@test "a pattern that matches no case is refused" {
    refused 'no case matches "t.retruns"; did you mean "t.returns"?' run --cases t.json t t.retruns
    refused 'to load a file, use --cases' run t.json --cases t.json
    refused 'no case matches "u"' list --cases t.json u
}

@test "a list that cannot be written is an error" {
    list_to_full_disk() { "$RUNNER" list --cases t.json >/dev/full; }
    run -2 list_to_full_disk
    assert_output --partial "cannot write the output"
}

@test "help and version" {
    run -0 "$RUNNER" --help
    assert_line --regexp '^  list '
    refute_output --partial with-wine
    run -0 "$RUNNER" run mips --help
    assert_output --partial "--shard I/N"
    run -0 "$RUNNER" --version
    assert_output "d3dconform $(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$BINARY_DIR/CMakeCache.txt")"
}

@test "a run names what it tests" {
    run -0 "$RUNNER" run T.Returns.S_OK --cases t.json --adapter LLVMpipe
    assert_output --partial "target llvmpipe, with the layer in enforce mode"
    assert_output --partial "$BINARY_DIR/lib/d3dconform/llvmpipe.so"
    assert_output --partial "llvmpipe (LLVM"
    assert_output --regexp "Mesa [0-9]"
}

@test "the rerun command reruns one case and keeps the results" {
    mv t.json "café's \$cases.json"
    run -1 "$RUNNER" run --cases caf* --out 'my results'
    run -1 sh -c "$(sed -n 's/^ *rerun:* *//p' <<<"$output")"
    assert_equal "$(statuses_in 'my results/rerun')" t.returns.e_fail,Fail
    assert_equal "$(statuses_in 'my results')" $'t.returns.e_fail,Fail\nt.returns.s_ok,Pass'
}

@test "a reader that leaves does not stop the run" {
    { "$RUNNER" run --cases t.json 2>errors || echo $? >status; } | true
    assert_equal "$(cat errors status)" 1
    assert_equal "$(statuses_in results)" $'t.returns.e_fail,Fail\nt.returns.s_ok,Pass'
}

@test "a folder of cases may hold their results" {
    run -0 "$RUNNER" run t.returns.s_ok --cases .
    run -0 "$RUNNER" run t.returns.s_ok --cases .
}

@test "a file that is named twice counts once" {
    echo t.returns.e_fail,Fail >known.txt
    run -0 "$RUNNER" run --cases t.json --cases . --baseline known.txt --baseline ./known.txt
    assert_output --partial "1 passed, 0 failed, 0 skipped, 1 failed as expected"
}

@test "cases may come through a pipe" {
    run -0 "$RUNNER" list --cases /dev/stdin < <(cat t.json)
    assert_output $'t.returns.e_fail\nt.returns.s_ok'
}

@test "calls that should have been refused have one cause, whatever code they expect" {
    cat >t.json <<'END'
{"name": "t", "matrix": {"code": ["FAILED", "E_INVALIDARG"]}, "steps": [
  {"call": "CreateBuffer", "desc": {"ByteWidth": 16}, "returns": "$code"}]}
END
    run -1 "$RUNNER" run --cases t.json
    assert_output --partial "2  Fail  api.valid-call (device): CreateBuffer succeeds where it must fail"
}

# With each shard and job count, a case has other neighbours in its worker.
@test "four merged shards equal one run, whatever the number of jobs" {
    local selection=(--cases t.json --cases "$SOURCE_DIR/cases" t minmip 'mips.silent*' 'msaa.pos*')
    run -1 "$FAST_RUNNER" run "${selection[@]}" --jobs 1 --out whole
    for i in 1 2 3 4; do
        "$FAST_RUNNER" run "${selection[@]}" --jobs $i --shard $i/4 --out $i || [[ $? == 1 ]]
    done
    run -1 "$RUNNER" merge --out merged 3 1 4 2
    assert_equal "$(cat merged/failures.csv)" t.returns.e_fail,Fail
    diff <(statuses_in whole) <(statuses_in merged)
    run -0 "$FAST_RUNNER" list "${selection[@]}" --shard 2/4
    assert_output "$(cut -d, -f1 2/results.csv)"
}
