#!/usr/bin/env bats
# The commands rules and explain, and the cases that every rule must have.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    cat >cases.json <<'END'
{"name": "mips.mine", "about": "No view, no effect.", "matrix": {"level": ["10_0", "11_0"]},
 "device": {"level": "$level"}, "steps": [{"call": "GenerateMips", "view": null, "findings": ["mips.null-view"]}]}
END
}

@test "rules lists the whole catalogue, each rule with its summary" {
    "$RUNNER" rules >listed
    grep -ohP '^RULE\(\w+, "\K[^"]+' "$SOURCE_DIR"/layer/rules/catalogue/*.def | sort >ids
    assert_equal "$(wc -l <ids)" "$(grep -cP '^ +DC_RULE_(?!COUNT\b)' "$SOURCE_DIR/layer/rules/generated/rule_ids.h")"
    grep -oP '^[\w-]+\.\S+(?= .*\.$)' listed | sort | diff ids -
    grep -xE 'api.valid-call +error +documented +A valid call succeeds and leaves the device working.' listed
}

@test "each rule has a case that passes it and, if the layer checks it, one that raises it" {
    run -0 "$FAST_RUNNER" rules --coverage
    assert_line --partial "rules have the cases that they need"
    run -1 grep -F '(no case ' <<<"$output"
}

@test "coverage counts cases and shows gaps" {
    run -0 "$RUNNER" rules --coverage --cases cases.json
    assert_line --regexp '^mips.null-view +yes +2 +0 '
    assert_line --regexp '^mips.view-format +yes +0 +0 +\(no case raises it or passes it\) '
}

@test "explain takes a rule, in any letter case" {
    run -0 "$RUNNER" explain MIPS.null-view --cases cases.json
    assert_line --regexp '^  fix '
    assert_output --partial "raised by 2 cases, such as mips.mine.10_0"
}

@test "explain takes a case, or the start of a name" {
    run -0 "$RUNNER" explain mips.mine.11_0 --cases cases.json
    assert_output --partial "d3d11 at feature level 11_0"
    assert_output --partial $'1. GenerateMips(view: NULL)\n          findings: ["mips.null-view"]'
    run -0 "$RUNNER" explain mips.mine --cases cases.json
    assert_output --partial "2 cases start with that name"
    assert_output --partial "No view, no effect."
}

@test "explain suggests a close name" {
    run -2 "$RUNNER" explain mips.nul-view --cases cases.json
    assert_output --partial "no rule or case is called"
    assert_output --partial 'did you mean "mips.null-view"?'
}
