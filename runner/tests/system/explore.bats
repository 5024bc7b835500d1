#!/usr/bin/env bats
# `explore` makes valid sequences, finds the faults of runner/tests/faulty/order_faults.c, and shrinks them.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

FAULTY=(--driver "$BINARY_DIR/tests/faulty")

# calls_in FILE: how many steps make a call, apart from those that create something.
calls_in() {
    jq '[.steps[] | select(.draw or .write or (.call // "Create" | startswith("Create") | not))] | length' "$1"
}

# finds FAULT OUTCOME OPTION...: each file is short, has the outcome with the fault, and passes without it.
finds() {
    local file
    D3DCONFORM_TEST_FAULT=$1 run -1 "$FAST_RUNNER" explore "${FAULTY[@]}" --seed 1 --out "$1" "${@:3}"
    for file in "$1"/*; do
        [[ $file == *.shrunk.json ]] || fail "$file was not shrunk"
        (($(calls_in "$file") >= 2 && $(calls_in "$file") <= 8)) || fail "$file has $(calls_in "$file") calls"
    done
    D3DCONFORM_TEST_FAULT=$1 run -1 "$FAST_RUNNER" run "${FAULTY[@]}" --cases "$1" --timeout 1
    assert_equal "$(jq -r '[.cases[].status] | unique[]' results/results.json)" "$2"
    run -0 "$FAST_RUNNER" run --cases "$1" --strict-findings
    assert_equal "$(jq -r '[.cases[].status] | unique[]' results/results.json)" Pass
}

@test "sequences are valid, and the built-in device passes them" {
    run -0 "$RUNNER" explore --seed 2 --count 20
    run -0 "$FAST_RUNNER" explore --seed 3 --count 200
    assert_equal "$(ls sequences)" ""
}

@test "the suite's sequences are those that their seed gives" {
    local file
    run -0 "$FAST_RUNNER" explore --seed 1 --count 112 --save-all
    for file in "$SOURCE_DIR"/cases/sequence/seeds/*; do
        cmp "$file" "sequences/${file##*/}"
    done
    run -0 "$FAST_RUNNER" explore --seed 1 --first 65 --count 2 --save-all --out later
    assert_equal "$(ls later)" "$(printf 'sequence.1.%s.json\n' 65 66)"
    cmp later/sequence.1.66.json sequences/sequence.1.66.json
}

@test "a clear that is delayed past an update is found, and its case exports" {
    finds delays_a_clear_past_an_update Fail --count 120
    local files=(delays_*/*)
    run -0 "$RUNNER" export "$(jq -r .name "${files[0]}")" --cases "${files[0]}"
    assert_output --partial ID3D11DeviceContext_ClearRenderTargetView
}

@test "an update that overtakes a copy is found" {
    finds lets_an_update_overtake_a_copy Fail --count 60
}

@test "the command that is printed with a failure repeats it" {
    export D3DCONFORM_TEST_FAULT=lets_an_update_overtake_a_copy
    run -1 "$FAST_RUNNER" explore "${FAULTY[@]}" --seed 1 --first 58 --count 1
    run -1 bash -c "$(sed -n 's/^  run  *//p' <<<"$output")"
    assert_output --partial "0 passed, 1 failed"
}

@test "a discard into memory that is being read is found" {
    finds discards_into_memory_that_is_being_read Fail --count 40
}

@test "a resolve that waits for the end of its render pass is found" {
    finds resolves_when_the_render_pass_ends Fail --count 200
}

@test "a stencil clear that drops the depth of a draw is found" {
    finds drops_drawn_depth_before_a_stencil_clear Fail --count 380
}

@test "a crash and a hang are shrunk too" {
    finds crashes_in_mips_after_a_clear Crash --first 77 --count 1
    finds hangs_in_mips_after_a_clear Timeout --first 77 --count 1 --timeout 1
}

@test "a bug that fails many sequences gives one file for each form" {
    D3DCONFORM_TEST_FAULT=keeps_16_bits_of_depth \
        run -1 "$FAST_RUNNER" explore "${FAULTY[@]}" --seed 1 --count 200
    [[ ${lines[-1]} =~ ([0-9]+)\ failed ]]
    local files=(sequences/*)
    ((2 * ${#files[@]} <= BASH_REMATCH[1])) || fail "${#files[@]} files for ${BASH_REMATCH[1]} failures"
    assert_equal "$(jq -r .about "${files[@]}" | sort | uniq -d)" ""
}

@test "the summary counts every failure under its last operation" {
    D3DCONFORM_TEST_FAULT=keeps_16_bits_of_depth \
        run -1 "$FAST_RUNNER" explore "${FAULTY[@]}" --seed 1 --count 200
    [[ ${lines[-1]} =~ ([0-9]+)\ failed ]]
    local failed=${BASH_REMATCH[1]} summary
    summary=$(sed -n '/^Failures, by/,/^To look past/p' <<<"$output")
    assert_equal "$(awk 'substr($0, 1, 7) ~ /[0-9]/ { sum += $1 } END { print sum }' <<<"$summary")" "$failed"
    assert_equal "$(awk 'substr($0, 1, 14) ~ /^        *[0-9]+$/ { sum += $1 } END { print sum }' <<<"$summary")" "$failed"
    assert_equal "$(sed -nE 's/^ {1,6}[0-9]+  //p' <<<"$summary" | sort | uniq -d)" ""
}

@test "--without looks past a known bug, and leaves the other operations in" {
    local explore=(env D3DCONFORM_TEST_FAULT=keeps_16_bits_of_depth "$FAST_RUNNER" explore "${FAULTY[@]}" --seed 1 --count 60)
    run -1 "${explore[@]}" --without GenerateMips --out found
    run -0 "${explore[@]}" --without GenerateMips --without "on a depth buffer" --save-all
    run -1 grep -l GenerateMips sequences/*
    run -0 grep -l ClearRenderTargetView sequences/*
}

@test "Ctrl-C keeps what was found" {
    local status=0
    D3DCONFORM_TEST_FAULT=keeps_16_bits_of_depth \
        setsid "$FAST_RUNNER" explore "${FAULTY[@]}" --seed 1 --minutes 1 >output 3>&- &
    until compgen -G 'sequences/*.json' >/dev/null; do
        kill -0 $!
        sleep 0.05
    done
    kill -s INT -- -$!
    wait $! || status=$?
    assert_equal "$status" 1
    # The run was not left to use up its minute.
    [[ $(tail -1 output) =~ ^([0-9]+)\ passed ]]
    ((BASH_REMATCH[1] < 1000))
    run -0 "$FAST_RUNNER" run --cases sequences
}

@test "a time limit ends the run" {
    run -0 "$FAST_RUNNER" explore --seed 1 --first 23 --minutes 0.005
}

@test "a run that judges nothing does not pass" {
    run -2 "$FAST_RUNNER" explore --seed 1 --first 1 --count 1
    assert_output --partial "no sequence was judged"
}

@test "a wrong option is refused by name" {
    local words
    for words in "--seed -1" "--seed 4294967296" "--seed 1x" "--count 0" "--first 0" "--minutes 0" "--minutes nan" \
        "--timeout 0" "--target gpu" "--without Present"; do
        # shellcheck disable=SC2086 # An option and its value.
        run -2 "$RUNNER" explore $words
        assert_output --partial -- "${words% *}"
    done
    run -2 "$RUNNER" explore mips
    touch file
    run -2 "$RUNNER" explore --out file
    assert_output --partial file
}
