#!/usr/bin/env bats
# What a run prints, and what it leaves in its folder.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=runner/tests/system/runs.bash
source "$BATS_TEST_DIRNAME/runs.bash"

# junit XPATH
junit() {
    xmllint --xpath "$1" out/junit.xml
}

@test "a divergence says all that a fix needs" {
    run -1 record out "a.bad one:Fail" a.good
    for part in "target wine, with the layer in report mode" dlls/d3d11.dll "A GPU" 1.2.3 "Fail a.bad one" \
        made-up.json:7 "The device diverged at step 1: a level changed" "GenerateMips(view: v)" \
        "expected  texel 40" "actual    texel 0" "mips.view-format (documented)" $'\n  source '; do
        assert_output --partial "$part"
    done
    assert_output --partial "d3dconform run --driver 'it'\\''s here' 'a.bad one'"$'\n'
    assert_line --regexp '^1 passed, 1 failed, 0 skipped in .* s. Report: out/index.html$'
    refute_output --regexp $'[\r\x1b]'
}

@test "four hundred failures with one cause are printed once" {
    run -1 record out "a.other:Fail:cause=another cause" b.{001..400}:Fail
    assert_equal "$(grep -c "The device diverged" <<<"$output")" 2
    assert_output --partial - <<'END'
    400  Fail  mips.view-format (device): a level changed
         b.001 and 399 more
      1  Fail  mips.view-format (device): another cause
END
    (($(wc -l <<<"$output") < 60))
}

@test "every status reaches the summary, the CSV files and JUnit" {
    printf '%s\n' a.fixed,Fail a.known,Fail a.gone,Crash >known.txt
    echo listed >flakes.txt
    run -1 record out --baseline known.txt --flakes flakes.txt "a.crash:Crash:cause=signal 11" a.fail:Fail a.fixed \
        a.flake:Fail:retry=Pass a.known:Fail b.listed:Fail b.pass.one "b.skip:Skip:cause=no 8x" b.warn:Warn
    assert_output --partial "a.flake: Fail straight after a.fixed, then Pass in a fresh worker"
    assert_output --partial "known.txt:3: a.gone"
    assert_output --partial $'Skipped\n      1  no 8x\n'
    assert_output --partial "1 passed, 4 failed, 1 skipped, 1 warned, 1 failed as expected, 1 flaked as expected"
    assert_equal "$(ls out)" $'failures.csv\nindex.html\njunit.xml\nresults.csv\nresults.json'

    diff - out/results.csv <<'END'
a.crash,Crash,0.250000
a.fail,Fail,0.250000
a.fixed,UnexpectedImprovement(Pass),0.250000
a.flake,Flake,0.250000
a.known,ExpectedFail,0.250000
b.listed,KnownFlake,0.250000
b.pass.one,Pass,0.250000
b.skip,Skip,0.250000
b.warn,Warn,0.250000
END
    head -n 4 out/results.csv | cut -d, -f1,2 | diff - out/failures.csv

    assert_equal "$(junit "concat(/*/@tests, /*/@failures, /*/@errors, /*/@skipped, count(//testsuite))")" 93122
    assert_equal "$(junit "concat(count(//failure), count(//error), count(//skipped), count(//system-out))")" 3122
    assert_equal "$(junit "string(//testcase[@classname='b.pass']/@name)")" one
    assert_equal "$(junit "string(//error/@message)")" "Crash: signal 11"
    assert_regex "$(junit "string(//testcase[@name='fail']/failure)")" "texel 40"
    assert_equal "$(junit "count(//testcase[failure]/@file)")" 3
}

@test "the exit status tells a good run from a bad one and from none" {
    echo a,Fail >known.txt
    run -0 record out --baseline known.txt a:Fail b:Warn
    run -1 record out a "b:Missing:cause=no d3d12 device"
    assert_output --partial $'Not run\n      1  no d3d12 device'
    run -2 record out a:Missing
}

@test "enforce mode says how many results judge the layer" {
    run -0 record out a
    refute_output --partial judge
    run -0 record out --layer enforce a b
    assert_line --regexp '^2 results judge the layer'
}

@test "a kill loses no result that had finished" {
    run -0 record old a b c
    cp -r old out
    echo mine >out/notes.txt
    run -137 record out --killed-after 2 a b:Fail c
    assert_equal "$(ls out)" $'journal.jsonl\nnotes.txt\nresults.csv\nresults.json'
    assert_equal "$(awk -F, '{print $1, $2, $3 + 0}' out/results.csv)" $'a Pass 0.25\nb Fail 0.25\nc Missing 0'

    printf '{"name":"c","sta' >>out/journal.jsonl
    run -1 "$RUNNER" baseline out
    assert_line b,Fail
    run -1 "$RUNNER" diff old out/results.json
    assert_line "2 regressions, 0 fixes"
    run -1 "$RUNNER" merge --out out out
    assert_equal "$(cat out/failures.csv)" $'b,Fail\nc,Missing'
}

@test "a report that cannot be written gives exit status 2" {
    echo "in the way" >file
    run -2 record file/out a
    assert_output --partial "file/out: cannot make this folder"

    # The limit has room for the results, and not for the page.
    run -2 env --ignore-signal=XFSZ prlimit --fsize=8192 "$BINARY_DIR/tests/made_up_run" out a
    assert_output --partial "out/index.html: cannot write it"
    refute_output --partial Report:
}

@test "markup stays text in every output" {
    local name='a.<i>&"|' markup=$'</script><b a="1">&amp;|`*[x]\x1b[2J\xc2\x9b\xff'
    run -0 record old --adapter "$markup" "$name"
    run -1 record out --adapter "$markup" --about "$markup" "$name:Fail:format=$markup:cause=$markup"$'\nb,Crash'
    assert_output --partial 'adapter  </script><b a="1">&amp;|`*[x]\x1b[2J\xc2\x9b?'$'\n'
    refute_output --partial $'\x1b'
    assert_equal "$(cat out/results.csv)" "$name,Fail,0.250000"

    run -0 junit 'concat(//testcase/@name, //failure)'
    assert_output --partial '<i>&"|Fail: mips.view-format: </script><b a="1">&amp;'

    run -1 grep -F '<b a=' out/index.html
    assert_equal "$(grep -o '</script>' out/index.html | wc -l)" "$(grep -o '<script' out/index.html | wc -l)"

    run -1 "$RUNNER" diff --markdown old out
    assert_output --partial '| a.&lt;i&gt;&amp;"\| | Pass | Fail | mips.view-format: &lt;/script&gt;'
    assert_output --partial '&amp;amp;\|\`\*\[x\]\x1b'
    refute_output --partial '<'
    run -1 "$RUNNER" diff old out
    refute_output --partial $'\x1b'
    run -0 "$RUNNER" baseline out
    assert_line "$name,Fail"
    refute_line b,Crash
}

@test "each case has its own class and name in JUnit" {
    run -0 record out a a.a a.a.a ungrouped.a
    assert_equal "$(grep -o 'classname="[^"]*" name="[^"]*"' out/junit.xml | sort -u | wc -l)" 4
}
