#!/usr/bin/env bats
# Nobody's files are lost: the --out folder of a run, and the file that `baseline --out` rewrites.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    # The call is valid, so t.e_fail fails and t.s_ok passes.
    cat >t.json <<'END'
{"name": "t", "matrix": {"result": ["E_FAIL", "S_OK"]}, "steps": [
  {"call": "CreateBuffer", "desc": {"ByteWidth": 16}, "returns": "$result"}]}
END
}

run_cases() {
    "$RUNNER" run --cases t.json "$@"
}

@test "a second run into a folder is refused, and the first keeps its results" {
    run -0 run_cases t.s_ok --out out
    # The first run waits for its case file, so it is under way for as long as the test needs.
    mkfifo slow.json
    timeout 60 "$RUNNER" run --cases slow.json --out out >first.txt 2>&1 3>&- &
    exec 5>slow.json
    run -2 run_cases t.s_ok --out out
    assert_output --partial "out: another d3dconform is writing to this folder"
    cat t.json >&5
    exec 5>&-
    wait $! || [[ $? == 1 ]]
    assert_equal "$(cat out/failures.csv)" "t.e_fail,Fail"
    run -0 run_cases t.s_ok --out out
}

@test "merge and compare keep out of a folder that is in use" {
    run -0 run_cases t.s_ok --out a
    cp -R a b
    mkdir busy
    run -2 flock busy "$RUNNER" merge --out busy a
    assert_output --partial "another d3dconform"
    run -2 flock busy "$RUNNER" compare --out busy a b
    run -2 flock busy "$RUNNER" run --cases t.json --out busy
    assert_equal "$(ls -A busy)" ""
}

@test "a run that cannot start keeps the earlier reports, which no command takes for the new run's" {
    run -0 run_cases t.s_ok --out good
    echo '{' >broken.json
    for mistake in --adapter=nosuch --baseline=nosuch.txt --cases=broken.json --tagret=wine --jobs=0 nosuch; do
        rm -rf out
        cp -R good out
        run -2 run_cases "$mistake" --out out
        for report in results.json results.csv failures.csv index.html; do
            cmp good/$report out/$report
        done
        cmp good/junit.xml out/junit.xml.earlier
        [[ ! -e out/junit.xml ]]
        run -2 "$RUNNER" merge --out merged out
        assert_output --partial "out/results.json is from an earlier run"
    done
    for command in "diff good out/results.json" "compare --out page good out" "baseline out"; do
        # shellcheck disable=SC2086 # The words are the arguments.
        run -2 "$RUNNER" $command
        assert_output --partial "is from an earlier run"
    done

    cp -R out kept
    rm kept/not-started.txt
    run -0 "$RUNNER" merge --out merged kept
    run -0 run_cases t.s_ok --out out
    assert_equal "$(ls -A out)" "$(ls -A good)"
}

@test "a refused merge does not leave an earlier merge's reports as its own" {
    run -0 run_cases t.s_ok --out shard
    run -0 "$RUNNER" merge --out whole shard
    run -2 "$RUNNER" merge --out whole shard nosuch
    [[ -s whole/results.json && ! -e whole/junit.xml ]]
    run -2 "$RUNNER" baseline whole
    assert_output --partial "is from an earlier run"
    run -0 "$RUNNER" merge --out whole shard
    run -0 "$RUNNER" baseline whole
    # A folder that is merged into itself holds the input, which stays current.
    run -2 "$RUNNER" merge --out shard ./shard/results.json nosuch
    run -0 "$RUNNER" baseline shard
}

@test "a misspelt --out leaves the default folder alone" {
    run -0 run_cases t.s_ok
    run -2 run_cases t.s_ok --uot elsewhere
    run -0 "$RUNNER" merge --out whole results
}

@test "a user's file with a report's name is left alone, beside a run or not" {
    run -0 run_cases t.s_ok --out good
    for name in index.html journal.jsonl junit.xml results.json results.csv failures.csv; do
        for beside in nothing a-run; do
            rm -rf out
            if [[ $beside == a-run ]]; then cp -R good out; else mkdir out; fi
            echo '<title>d3dconform report</title> My notes on "d3dconform results"' | tee mine >out/$name
            run -2 run_cases t.s_ok --out out
            assert_output --partial "out/$name is not from a run of d3dconform"
            cmp mine out/$name
        done
    done
}

@test "links to reports survive a later run" {
    run -1 run_cases --out out
    cp -R out copy
    cp -Rl out snapshot
    run -0 run_cases t.s_ok --out out
    diff -r copy snapshot

    ln -sf ../copy/results.json out/results.json
    run -2 run_cases t.s_ok --out out
    [[ -L out/results.json ]]
}

@test "a baseline keeps its links and permissions" {
    run -1 run_cases --out out
    mkdir shared
    echo '# Mine.' >shared/real.txt
    chmod 640 shared/real.txt
    ln -s shared/real.txt link.txt
    run -0 "$RUNNER" baseline out --out link.txt
    [[ -L link.txt ]]
    grep -qx t.e_fail,Fail shared/real.txt
    assert_equal "$(stat --format %a shared/real.txt)" 640

    ln -s shared/new.txt dangling.txt
    run -0 "$RUNNER" baseline out --out dangling.txt
    grep -qx t.e_fail,Fail shared/new.txt

    # One grows and one shrinks.
    for old in '# Mine.' "# $(printf %05000d 0)"$'\nt.s_ok,Fail'; do
        echo "$old" | tee plain.txt >one.txt
        ln -f one.txt other.txt
        run -0 "$RUNNER" baseline out --out plain.txt
        run -0 "$RUNNER" baseline out --out one.txt
        cmp plain.txt other.txt
    done
}

@test "a baseline that cannot be written keeps its old content" {
    run -1 run_cases --out out
    mkdir lists
    printf '# %01000d\n' 0 | tee old.txt lists/plain.txt >lists/linked.txt
    ln lists/linked.txt other.txt
    for name in plain linked; do
        run -2 prlimit --fsize=1024 "$RUNNER" baseline out --out lists/$name.txt
        assert_output --partial "lists/$name.txt: cannot write it"
        cmp old.txt lists/$name.txt
    done
    assert_equal "$(ls -A lists)" $'linked.txt\nplain.txt'
}

@test "closed standard streams give exit status 2, and whole reports" {
    local status=0
    run_cases t.s_ok --out out <&- >&- 2>&- || status=$?
    assert_equal $status 2
    run -0 "$RUNNER" merge --out whole out
    run_cases t.s_ok --out quiet <&- 2>&-
}

@test "merge and compare leave a user's file with a report's name alone" {
    run -1 run_cases --out a
    run -1 run_cases --out b
    for name in index.html results.json results.csv; do
        mkdir "with-$name"
        echo mine >"with-$name/$name"
        run -2 "$RUNNER" merge a --out "with-$name"
        assert_output --partial "is not from a run of d3dconform"
        run -2 "$RUNNER" compare a b --out "with-$name"
        assert_output --partial "is not from a run of d3dconform"
        assert_equal "$(cat "with-$name"/*)" mine
    done
}

@test "baseline makes the folder of its --out" {
    run -1 run_cases
    run -0 "$RUNNER" baseline results --out a/b/
    grep -x t.e_fail,Fail a/b/t.txt
    run -0 "$RUNNER" baseline results --out c/d.txt
    grep -x t.e_fail,Fail c/d.txt
}
