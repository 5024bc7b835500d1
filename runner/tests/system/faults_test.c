/* Proof that the cases can fail: each planted fault turns its named cases from Pass to Fail. */
#include "layer/tests/harness/harness.h"
#include "runner/tests/faulty/fault.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#define FAULTY_DIR BINARY_DIR "/tests/faulty"

static const struct family {
    const char *list, *folder;
    size_t least_faults;
} families[] = {{"mip_faults", "mips", 18}, {"multisample_faults", "msaa", 14}};

static const struct fault *load_faults(const struct family *family)
{
    void *library = dlopen(FAULTY_DIR "/llvmpipe.so", RTLD_NOW);
    ck_assert_msg(library, "%s", dlerror());
    const struct fault *faults = dlsym(library, family->list);
    ck_assert_ptr_nonnull(faults);
    return faults;
}

/* Returns results.csv. */
static const char *run_cases(const struct family *family, const char *cases, const char *out, int status)
{
    const struct command_result run = run_shell(FAST_RUNNER " run %s --jobs 1 --driver '" FAULTY_DIR
                                                            "' --cases '" SOURCE_DIR "/cases/%s' --out %s",
                                                cases, family->folder, out);
    ck_assert_msg(run.status == status, "%s: exit status %d:\n%s", out, run.status, end_of(run.output));
    return run_shell("echo; cat %s/results.csv", out).output;
}

static void assert_result(const char *results, const struct fault *fault, const char *status)
{
    char line[300];
    snprintf(line, sizeof line, "\n%s,%s,", fault->caught_by, status);
    ck_assert_msg(strstr(results, line), "%s: %s is not %s:%s", fault->name, fault->caught_by, status,
                  end_of(results));
}

START_TEST(named_cases_pass_without_a_fault)
{
    const struct fault *faults = load_faults(&families[_i]);
    const char *cases = "";
    size_t count = 0;
    for (; faults[count].name; count++)
        cases = run_shell("printf '%%s ' %s %s", cases, faults[count].caught_by).output;
    ck_assert_uint_ge(count, families[_i].least_faults);

    unsetenv(FAULT_VARIABLE);
    const char *results = run_cases(&families[_i], cases, "sound", EXIT_SUCCESS);
    for (const struct fault *fault = faults; fault->name; fault++)
        assert_result(results, fault, "Pass");
}
END_TEST

START_TEST(each_fault_fails_its_named_case)
{
    for (const struct fault *fault = load_faults(&families[_i]); fault->name; fault++) {
        setenv(FAULT_VARIABLE, fault->name, true);
        assert_result(run_cases(&families[_i], fault->caught_by, fault->name, EXIT_FAILURE), fault, "Fail");
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, named_cases_pass_without_a_fault, 0, COUNT_OF(families));
    tcase_add_loop_test(tests, each_fault_fails_its_named_case, 0, COUNT_OF(families));
}
