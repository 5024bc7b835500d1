#!/usr/bin/env bats
# The totals that end ./dev test, from a real run of CTest, Check and Bats.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"
# shellcheck source=tools/dev/tests.sh
source "$SOURCE_DIR/tools/dev/tests.sh"

# totals_of COMMAND...: runs each command, which may have arguments, as a test.
totals_of() {
    local command
    for command; do
        echo "add_test(${command##*[ /]} $command)"
    done >CTestTestfile.cmake
    env -i PATH=/usr/bin:/bin TMPDIR="$PWD" ctest >ctest.txt 2>&1 || true
    test_outcomes Testing/Temporary >outcomes
    summarise outcomes
}

@test "a script's tests are counted one by one, and a skipped one is named" {
    printf '@test "%s" { %s; }\n' first true second "skip 'there is no GPU'" third true >good.bats
    run -0 totals_of "bats good.bats"
    assert_output $'SKIPPED: good.bats: second: there is no GPU\n2 passed, 0 failed, 1 skipped'

    printf '@test "%s" { %s; }\n' first "echo ok 9 && false" second false >bad.bats
    run -1 totals_of "bats good.bats" "bats bad.bats"
    assert_line --index 1 "2 passed, 2 failed, 1 skipped"
}

@test "a C program's tests are counted one by one" {
    cat >program.c <<'END'
#include <check.h>
#include <stdlib.h>
START_TEST(second_fails_and_third_exits) { ck_assert(_i != 1); if (_i == 2) exit(1); } END_TEST
int main(void)
{
    Suite *suite = suite_create("suite");
    TCase *tests = tcase_create("tests");
    tcase_add_loop_test(tests, second_fails_and_third_exits, 0, 5);
    suite_add_tcase(suite, tests);
    srunner_run_all(srunner_create(suite), CK_NORMAL);
    return 1;
}
END
    read -ra check < <(pkg-config --cflags --libs check)
    cc program.c -o program "${check[@]}"
    run -1 totals_of ./program
    assert_output "3 passed, 2 failed, 0 skipped"
}

@test "a program that prints no results counts once, and a missing one fails" {
    run -1 totals_of /bin/true ./missing /bin/false
    assert_output "1 passed, 2 failed, 0 skipped"
}
