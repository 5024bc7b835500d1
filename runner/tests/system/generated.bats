#!/usr/bin/env bats
# The files that ./dev generate writes are current.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

check_generated_code() {
    grep -qx VERSION_CODENAME=bookworm /etc/os-release ||
        skip "the code is generated from Debian 12's headers, and other headers have other constants"
    run "$1" /usr/bin/python3 -B -m tools.generator --check "$BINARY_DIR/header-flags.txt"
}

copy_sources() {
    cp -r "$SOURCE_DIR"/{.clang-format,docs,expected,layer,runner,tools} .
}

@test "the generated code and the tables of docs/drivers.md are what the generator gives" {
    cd "$SOURCE_DIR"
    check_generated_code -0
}

@test "an edit to generated code or to a baseline is noticed" {
    copy_sources
    sed -i 's/"RENDER_TARGET", 0x20}/"RENDER_TARGET", 0x40}/' layer/api/generated/constant_sets.c
    echo view.another,Fail >>expected/drivers/dxvk-2.6/view.txt
    check_generated_code -1
    assert_output - <<'END'
layer/api/generated/constant_sets.c is not what the generator gives; run ./dev generate
docs/drivers.md is not what the generator gives; run ./dev generate
END
}

@test "a baseline that does not explain a failure is refused" {
    copy_sources
    cat >expected/drivers/dxvk-2.6/view.txt <<'END'
# rule: view.typeless
# impact: lenient
# symptom: A symptom.
# source: A source.
view.a,Fail
END
    check_generated_code -2
    assert_output "expected/drivers/dxvk-2.6/view.txt: the group of view.a has no comment that gives the reason"
}

@test "a pattern in the overlay that matches nothing is refused" {
    copy_sources
    sed -i 's/^"\*\.ClearFlags"/"*.ClearFlag"/' tools/generator/d3d11.toml
    check_generated_code -2
    assert_output --partial 'd3d11.toml: "*.ClearFlag" in flags matches nothing'
}

@test "the schema and the reference pages are what the runner prints" {
    "$RUNNER" reference schema | cmp - "$SOURCE_DIR/cases/case.schema.json"
    "$RUNNER" reference steps | cmp - "$SOURCE_DIR/docs/steps.md"
    "$RUNNER" reference calls | cmp - "$SOURCE_DIR/docs/calls.md"
    "$RUNNER" rules --markdown | cmp - "$SOURCE_DIR/docs/rules.md"
}
