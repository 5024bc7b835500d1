/* The options of `run` and `list`, and what they promise. */
#include "layer/tests/harness/harness.h"

#include <stdlib.h>

/* Two cases, of which `t.width.0` fails. */
static void write_cases(const char *path)
{
    write_test_file(
        path,
        "{\"name\": \"t.width\", \"about\": \"A test.\", \"matrix\": {\"width\": [0, 4]}, \"steps\": ["
        "{\"call\": \"CreateTexture2D\", \"desc\": {\"Width\": \"$width\", \"Height\": 1, \"MipLevels\": 1, "
        "\"Format\": \"R8G8B8A8_UNORM\", \"BindFlags\": [\"SHADER_RESOURCE\"]}}]}");
}

static const struct {
    const char *arguments, *message;
} refusals[] = {
    {"", "usage: d3dconform COMMAND"},
    {"rnu", "there is no command \"rnu\"; did you mean \"run\"?"},
    {"run --tagret=wine", "run has no option \"--tagret=wine\"; did you mean \"--target\"?"},
    {"run -j2", "run has no option \"-j2\""},
    {"run --out", "--out needs a value"},
    {"run --out ''", "--out needs a value"},
    {"run --verbose=1", "--verbose takes no value"},
    {"run --target vulkan", "--target takes llvmpipe, wine, system or warp, not \"vulkan\""},
    {"run --target WARP", "--target warp needs d3dconform.exe on Windows"},
    {"run --layer Report", "--target llvmpipe needs --layer enforce"},
    {"run --jobs 0", "--jobs takes a number from 1 to 256"},
    {"run --jobs 2x", "--jobs takes a number"},
    {"run --timeout nan", "--timeout takes seconds"},
    {"run --timeout -1", "--timeout takes seconds"},
    {"run --shard 0/4", "--shard takes I/N"},
    {"run --shard 5/4", "--shard takes I/N"},
    {"run --shard 1", "--shard takes I/N"},
    {"run --cases t.json --shard 1/3", "more shards than the 2 cases"},
    {"run --baseline absent.txt", "absent.txt"},
    {"run --driver absent", "--driver absent: there is no such folder"},
    {"run --driver .", "it has no llvmpipe.so"},
    {"run --driver . --target wine", "it has neither d3d11.dll nor d3d12.dll"},
    {"run --cases t.json --driver broken", "cannot load the device"},
    {"run --cases t.json --adapter 1", "there is no adapter \"1\". Those present:\n  0: llvmpipe"},
    {"run --cases t.json --out t.json", "t.json: cannot make this folder"},
    {"run --cases t.json t t.wdith", "no case matches \"t.wdith\"; did you mean \"t.width\"?"},
    {"run t.json --cases t.json", "to load a file, use --cases"},
    {"list --cases t.json u", "no case matches \"u\""},
    {"list --cases t.json >/dev/full", "cannot write the output"},
};

START_TEST(bad_usage_could_not_run)
{
    write_cases("t.json");
    run_shell("mkdir broken; echo text >broken/llvmpipe.so");
    const struct command_result run = run_shell(RUNNER " %s", refusals[_i].arguments);
    assert_status(run, 2);
    assert_contains(run.output, refusals[_i].message);
}
END_TEST

START_TEST(help_and_version_are_answers)
{
    const struct command_result help =
        run_shell(RUNNER " --help && " RUNNER " run mips --help && " RUNNER " --version");
    assert_status(help, 0);
    assert_contains(help.output, "  list ");
    assert_contains(help.output, "--shard I/N");
    assert_contains(help.output, "d3dconform " D3DCONFORM_VERSION "\n");
    assert_lacks(help.output, "with-wine");
}
END_TEST

START_TEST(a_run_names_what_it_tests)
{
    write_cases("t.json");
    const struct command_result run = run_shell(RUNNER " run T.Width.4 --cases t.json --adapter LLVMpipe");
    assert_status(run, 0);
    assert_contains(run.output, BINARY_DIR "/lib/d3dconform/llvmpipe.so");
    assert_contains(run.output, "llvmpipe (LLVM");
    assert_contains(run.output, "Mesa ");
    assert_contains(run.output, "enforce");
}
END_TEST

START_TEST(the_rerun_command_reruns_one_case_and_keeps_the_results)
{
    write_cases("café's $cases.json");
    const struct command_result run = run_shell(RUNNER " run --cases caf* --out 'my results' >log");
    assert_status(run, 1);
    const struct command_result rerun = run_shell("eval \"$(sed -n 's/^ *rerun:* *//p' log | head -n 1)\"");
    assert_status(rerun, 1);
    ck_assert_str_eq(run_shell("cut -d, -f1,2 'my results/rerun/results.csv'").output, "t.width.0,Fail\n");
    assert_contains(read_test_file("my results/results.csv"), "t.width.4,Pass");
}
END_TEST

START_TEST(a_reader_that_leaves_does_not_stop_the_run)
{
    write_cases("t.json");
    const struct command_result run = run_shell("(" RUNNER " run --cases t.json; echo $? >status) | true");
    ck_assert_str_eq(run.output, "");
    ck_assert_str_eq(read_test_file("status"), "1\n");
    assert_contains(read_test_file("results/results.csv"), "t.width.4,Pass");
}
END_TEST

static const char *const report_names[] = {"index.html", "results.json", "results.csv"};

START_TEST(no_report_replaces_a_file_of_the_user)
{
    write_cases("t.json");
    run_shell(RUNNER " run --cases t.json; " RUNNER
                     " run --cases t.json --out other; mkdir mine; echo mine >mine/%s",
              report_names[_i]);
    static const char *const commands[] = {"run --cases t.json", "merge results", "compare results other"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const struct command_result refused = run_shell(RUNNER " %s --out mine", commands[i]);
        assert_status(refused, 2);
        assert_contains(refused.output, "is not from a run of d3dconform");
        ck_assert_str_eq(run_shell("cat mine/*").output, "mine\n");
    }
}
END_TEST

START_TEST(a_folder_of_cases_may_hold_their_results)
{
    write_cases("t.json");
    const struct command_result runs =
        run_shell(RUNNER " run t.width.4 --cases . && " RUNNER " run t.width.4 --cases .");
    assert_status(runs, 0);
}
END_TEST

START_TEST(a_file_that_is_named_twice_counts_once)
{
    write_cases("t.json");
    write_test_file("known.txt", "t.width.0,Fail");
    const struct command_result run =
        run_shell(RUNNER " run --cases t.json --cases . --baseline known.txt --baseline ./known.txt");
    assert_status(run, 0);
    assert_contains(run.output, "1 passed, 0 failed, 0 skipped, 1 failed as expected");
}
END_TEST

START_TEST(cases_may_come_through_a_pipe)
{
    write_cases("t.json");
    ck_assert_str_eq(run_shell("cat t.json | " RUNNER " list --cases /dev/stdin").output,
                     "t.width.0\nt.width.4\n");
}
END_TEST

START_TEST(baseline_makes_its_folder)
{
    write_cases("t.json");
    run_shell(RUNNER " run --cases t.json; for out in a/b/ c/d.txt; do " RUNNER
                     " baseline results --out $out; done");
    assert_contains(read_test_file("a/b/t.txt"), "t.width.0,Fail\n");
    assert_contains(read_test_file("c/d.txt"), "t.width.0,Fail\n");
}
END_TEST

START_TEST(a_call_that_is_not_refused_is_one_cause)
{
    write_test_file("t.json",
                    "{\"name\": \"t\", \"matrix\": {\"code\": [\"FAILED\", \"E_INVALIDARG\"]}, \"steps\": "
                    "[{\"call\": \"CreateBuffer\", \"desc\": {\"ByteWidth\": 16}, \"returns\": \"$code\"}]}");
    const struct command_result run = run_shell(RUNNER " run --cases t.json");
    assert_contains(run.output, "2  Fail  api.valid-call (device): CreateBuffer succeeds where it must fail");
}
END_TEST

#define LARGE_TEXTURE "\"desc\": {\"Width\": 16384, \"Height\": 16384, \"Format\": \"R8_UNORM\"}"

/* Each takes 256 MiB. */
static const struct {
    const char *api, *step;
} large_steps[] = {
    {"d3d11", "\"CreateTexture2D\", " LARGE_TEXTURE},
    {"d3d11", "\"CreateBuffer\", \"desc\": {\"ByteWidth\": 268435456}"},
    {"d3d12", "\"CreateCommittedResource\", " LARGE_TEXTURE},
    {"d3d12", "\"CreateHeap\", \"SizeInBytes\": 268435456, \"Flags\": 0"},
};

START_TEST(a_case_has_a_limit_for_all_its_resources)
{
    const char *step = large_steps[_i].step;
    write_test_file("t.json",
                    "{\"name\": \"t\", \"device\": {\"api\": \"%s\"}, \"steps\": "
                    "[{\"call\": %s}, {\"call\": %s},\n{\"call\": %s}]}",
                    large_steps[_i].api, step, step, step);
    const struct command_result run = run_shell(RUNNER " run --cases t.json");
    assert_status(run, 2);
    assert_contains(run.output, "t.json:2: case t, step 3");
    assert_contains(run.output, "would take 768 MiB, and the limit is 512 MiB");
}
END_TEST

/* Each shard and job count gives every case other neighbours in its worker. */
START_TEST(four_shards_merged_equal_one_run_whatever_the_jobs)
{
    write_cases("t.json");
    setenv("SELECTION", "--cases t.json --cases cases t minmip mips.silent* msaa.pos*", 1);
    const struct command_result runs = run_shell(
        "ln -s '" SOURCE_DIR "/cases' cases; set -f; " FAST_RUNNER " run $SELECTION --jobs 1 --out whole; "
        "for i in 1 2 3 4; do " FAST_RUNNER " run $SELECTION --jobs $i --shard $i/4 --out $i; done; " RUNNER
        " merge --out merged 3 1 4 2");
    assert_status(runs, 1);
    const char *whole = run_shell("cut -d, -f1,2 whole/results.csv").output;
    assert_contains(whole, "t.width.0,Fail\n");
    ck_assert(strcmp(whole, run_shell("cut -d, -f1,2 merged/results.csv").output) == 0);
    ck_assert(strcmp(run_shell("set -f; " FAST_RUNNER " list $SELECTION --shard 2/4").output,
                     run_shell("cut -d, -f1 2/results.csv").output) == 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, bad_usage_could_not_run, 0, COUNT_OF(refusals));
    tcase_add_test(tests, help_and_version_are_answers);
    tcase_add_test(tests, a_run_names_what_it_tests);
    tcase_add_test(tests, the_rerun_command_reruns_one_case_and_keeps_the_results);
    tcase_add_test(tests, a_reader_that_leaves_does_not_stop_the_run);
    tcase_add_loop_test(tests, no_report_replaces_a_file_of_the_user, 0, COUNT_OF(report_names));
    tcase_add_test(tests, a_folder_of_cases_may_hold_their_results);
    tcase_add_test(tests, a_file_that_is_named_twice_counts_once);
    tcase_add_test(tests, cases_may_come_through_a_pipe);
    tcase_add_test(tests, baseline_makes_its_folder);
    tcase_add_test(tests, a_call_that_is_not_refused_is_one_cause);
    tcase_add_loop_test(tests, a_case_has_a_limit_for_all_its_resources, 0, COUNT_OF(large_steps));
    tcase_add_test(tests, four_shards_merged_equal_one_run_whatever_the_jobs);
}
