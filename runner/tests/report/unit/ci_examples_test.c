/* Runs the commands of docs/examples/ci for two nights, on the built-in device. */
#include "layer/tests/harness/harness.h"

static const char *const examples[] = {"github.yml", "gitlab.yml"};

/* The first command is a shard's. Those of the last job run even after one of them has failed. */
static const char night[] =
    "set -a; CI_NODE_TOTAL=4 CI_PIPELINE_ID=$$ GITHUB_RUN_ID=$$ GITHUB_STEP_SUMMARY=changes.md\n"
    "rm -rf shards results\n"
    "for SHARD in 1 2 3 4; do CI_NODE_INDEX=$SHARD sh -c \"$(head -n 1 commands)\" || exit; done\n"
    "tail -n +2 commands | while read -r line; do sh -c \"$line\"; echo \"status $?\"; done\n";

static const char *run_night(const char *returns)
{
    write_test_file(
        "cases.json",
        "{\"name\": \"texture.mine\", \"about\": \"A texture.\", \"matrix\": {\"size\": [1, 2, 3, 4]}, "
        "\"steps\": ["
        "{\"call\": \"CreateTexture2D\", \"returns\": \"%s\", \"desc\": {\"Width\": \"$size\", \"Height\": 1,"
        " \"Format\": \"R8_UNORM\", \"BindFlags\": [\"SHADER_RESOURCE\"]}}]}",
        returns);
    const struct command_result result = run_shell("PATH=$(dirname " FAST_RUNNER "):$PATH sh night.sh");
    assert_status(result, 0);
    return result.output;
}

START_TEST(the_second_night_shows_a_regression)
{
    write_test_file("night.sh", "%s", night);
    run_shell(
        "mkdir ci && touch ci/baseline.txt ci/flakes.txt && sed -En 's/^ *-? *(run: "
        ")?((d3dconform|test) .*)/\\2/p' '" SOURCE_DIR
        "/docs/examples/ci/%s' | sed 's|--target wine --driver /opt/driver|--cases cases.json|' > commands",
        examples[_i]);
    const char *first = run_night("S_OK");
    assert_contains(first, "4 passed, 0 failed");
    assert_lacks(first, "status 1");
    assert_lacks(first, "status 2");

    const char *second = run_night("E_FAIL");
    assert_contains(second, "0 passed, 4 failed");
    assert_contains(second, "status 1");
    assert_contains(read_test_file("changes.md"), "4 regressions");
    assert_contains(read_test_file("results/junit.xml"), "failures=\"4\"");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_second_night_shows_a_regression, 0, COUNT_OF(examples));
}
