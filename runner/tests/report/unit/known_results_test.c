/* Baselines, skip and flake lists, and the statuses that they lead to. */
#include "layer/tests/harness/harness.h"
#include "runner/base/files.h"
#include "runner/base/memory.h"
#include "runner/base/text.h"
#include "runner/judge/verdict.h"

#include <ctype.h>
#include <stdlib.h>

#define TEST(its_name)                                                                                       \
    &(struct test_case)                                                                                      \
    {                                                                                                        \
        .name = (char *)(its_name)                                                                           \
    }

static struct error error;

static struct baseline *parse(const char *text)
{
    return baseline_parse(&(struct baseline_source){(char *)"known.txt", (char *)text}, 1, &error);
}

static struct name_list *load_list(const char *text)
{
    write_test_file("list.txt", "%s", text);
    return name_list_load((const char *[]){"list.txt"}, 1, &error);
}

/* By outcome, then by the status listed. = unchanged, E ExpectedFail, I UnexpectedImprovement, M Missing. */
static const char *const status_table[] = {
    /* Listed as Pass, Skip, Warn, Fail, Crash, Timeout, Missing, ExpectedFail */
    [STATUS_PASS] = "===IIIII",    [STATUS_SKIP] = "M==IIIII",  [STATUS_WARN] = "==EIII=I",
    [STATUS_FAIL] = "===EII=E",    [STATUS_CRASH] = "====E===", [STATUS_TIMED_OUT] = "=====E==",
    [STATUS_MISSING] = "========",
};

START_TEST(each_outcome_has_its_status_against_each_listing)
{
    const enum status outcome = (enum status)_i;
    for (enum status listed = 0; listed <= STATUS_EXPECTED_FAIL; listed++) {
        char *text = format_string("a.case,%s", status_names[listed]);
        struct baseline *baseline = parse(text);
        struct case_result result = {.outcome = outcome};
        verdict_settle(&(struct known_results){.baseline = baseline}, TEST("a.case"), NULL, &result, NULL);
        const char cell = status_table[outcome][listed];
        const enum status wanted = cell == 'E'   ? STATUS_EXPECTED_FAIL
                                   : cell == 'I' ? STATUS_UNEXPECTED_IMPROVEMENT
                                   : cell == 'M' ? STATUS_MISSING
                                                 : outcome;
        ck_assert_msg(result.status == wanted, "%s against %s gave %s", status_names[outcome], text,
                      status_names[result.status]);
        result_free(&result);
        baseline_free(baseline);
        free(text);
    }
}
END_TEST

START_TEST(only_a_new_bad_outcome_is_retried)
{
    struct baseline *baseline = parse("known,Fail");
    struct name_list *flakes = load_list("flaky");
    const struct known_results known = {.baseline = baseline, .flakes = flakes};
    struct case_result failed = {.outcome = STATUS_FAIL};
    ck_assert(verdict_needs_retry(&known, TEST("new"), &failed));
    ck_assert(verdict_needs_retry(&known, TEST("known"), &(struct case_result){.outcome = STATUS_CRASH}));
    ck_assert(!verdict_needs_retry(&known, TEST("known"), &failed));
    ck_assert(!verdict_needs_retry(&known, TEST("flaky"), &failed));
    ck_assert(!verdict_needs_retry(&known, TEST("new"), &(struct case_result){.outcome = STATUS_WARN}));

    verdict_settle(&known, TEST("flaky"), NULL, &failed, NULL);
    ck_assert_int_eq(failed.status, STATUS_KNOWN_FLAKE);
    struct case_result missing = {.outcome = STATUS_MISSING};
    verdict_settle(&known, TEST("flaky"), NULL, &missing, NULL);
    ck_assert_int_eq(missing.status, STATUS_MISSING);
    name_list_free(flakes);
    baseline_free(baseline);
}
END_TEST

START_TEST(a_flake_is_bad_and_names_the_case_before_it)
{
    struct case_result result = {.outcome = STATUS_CRASH};
    verdict_settle(&(struct known_results){0}, TEST("victim"), "culprit", &result,
                   &(struct case_result){.outcome = STATUS_PASS});
    ck_assert(result.status == STATUS_FLAKE && status_is_bad(result.status));
    ck_assert_str_eq(result.reason, "Crash straight after culprit, then Pass in a fresh worker");
    result_free(&result);

    result.outcome = STATUS_CRASH;
    verdict_settle(&(struct known_results){0}, TEST("victim"), "culprit", &result,
                   &(struct case_result){.outcome = STATUS_CRASH});
    ck_assert_int_eq(result.status, STATUS_CRASH);
}
END_TEST

/* The case breaks mips.view-format and then mips.view-range, and only warns under mips.predication. */
static const struct {
    const char *comment;
    enum status status;
} rule_comments[] = {
    {"", STATUS_EXPECTED_FAIL},
    {"# rule: see bug 12\n", STATUS_EXPECTED_FAIL},
    {"# rule: mips.view-format\n", STATUS_EXPECTED_FAIL},
    {"#Rule: MIPS.view-range,,\n", STATUS_EXPECTED_FAIL},
    {"# rule: mips.view-format\n# other rules: mips.view-range, msaa.coverage\n", STATUS_EXPECTED_FAIL},
    {"# rule: mips.view-format\n# other rules: none\n", STATUS_FAIL},
    {"# rule: msaa.coverage\n# other rules: mips.view-format, mips.view-range\n", STATUS_FAIL},
    {"# rule: mips.predication\n", STATUS_FAIL},
};

static struct case_result failure_under(const char *const *rules)
{
    struct case_result result = {.outcome = STATUS_FAIL};
    for (; *rules; rules++)
        *APPEND(result.divergences, result.divergence_count) = (struct divergence){
            .rule = copy_string(*rules), .only_warns = strcmp(*rules, "mips.predication") == 0};
    return result;
}

START_TEST(a_listed_failure_must_break_the_listed_rules)
{
    char *text = format_string("%sa,Fail\n", rule_comments[_i].comment);
    struct baseline *baseline = parse(text);
    struct case_result result =
        failure_under((const char *[]){"mips.view-format", "mips.predication", "mips.view-range", NULL});
    verdict_settle(&(struct known_results){.baseline = baseline}, TEST("a"), NULL, &result, NULL);
    ck_assert_int_eq(result.status, rule_comments[_i].status);
    result_free(&result);
    baseline_free(baseline);
    free(text);
}
END_TEST

START_TEST(another_rule_on_the_first_attempt_only_is_a_flake)
{
    struct baseline *baseline = parse("# rule: mips.view-format\na,Fail\n");
    struct case_result first = failure_under((const char *[]){"mips.view-range", NULL});
    struct case_result retry = failure_under((const char *[]){"mips.view-format", NULL});
    verdict_settle(&(struct known_results){.baseline = baseline}, TEST("a"), NULL, &first, &retry);
    ck_assert_int_eq(first.status, STATUS_FLAKE);
    result_free(&first);
    baseline_free(baseline);
}
END_TEST

static void add_in_any_case(struct text *text, const char *word, uint64_t *seed)
{
    static const char *const spaces[] = {"", " ", "\t"};
    const char *quote = random_below(seed, 4) ? "" : "\"";
    text_format(text, "%s%s", spaces[random_below(seed, 3)], quote);
    for (; *word; word++)
        text_format(text, "%c", random_below(seed, 2) ? toupper(*word) : tolower(*word));
    text_format(text, "%s%s", quote, spaces[random_below(seed, 3)]);
}

START_TEST(layout_changes_nothing_in_a_baseline)
{
    static const char *const ends[] = {"\n", "\r\n", "\r", "\n\n", ",0.5\n", "\n# a,comment\n"};
    static const char *const names[] = {"b.two", "a.one", "c.with space"};
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        struct text text = {0};
        enum status statuses[COUNT_OF(names)];
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            statuses[i] = (enum status)random_below(&seed, STATUS_COUNT);
            add_in_any_case(&text, names[i], &seed);
            text_add(&text, ",");
            add_in_any_case(&text, result_status_text(&(struct case_result){.status = statuses[i]}), &seed);
            text_add(&text, ends[random_below(&seed, COUNT_OF(ends))]);
        }
        struct baseline *baseline = parse(text.chars);
        ck_assert_msg(baseline && baseline->entry_count == COUNT_OF(names), "%s", text.chars);
        for (size_t i = 0; i < COUNT_OF(names); i++)
            ck_assert_int_eq(baseline_find(baseline, names[i])->status, statuses[i]);
        ck_assert_ptr_null(baseline_find(baseline, "a"));
        baseline_free(baseline);
        free(text.chars);
    }
}
END_TEST

static const char *const bad_baselines[][2] = {
    {"a,Fail\r\nb,Fial", "known.txt:2: \"Fial\" is not a status; did you mean \"Fail\"?"},
    {"Name,Status\na,Fail", "known.txt:1: a baseline has no header row"},
    {"a,Fail\n\n# Ours.\n# d3d11 feature level: 11.0", "known.txt:4: \"11.0\" is not a feature level"},
    {"Fail,a.b", "known.txt:1: the columns are swapped; the name comes first, as in \"a.b,Fail\""},
    {"Status,Name\nFail,a", "known.txt:1: a baseline has no header row"},
    {"a Fail", "known.txt:1: a line must be NAME,Status"},
    {",Fail", "known.txt:1: a line must be NAME,Status"},
    {"a,Fail # why", "known.txt:1: a comment needs a line of its own"},
    {"a,Fail\n\nA,Crash", "known.txt:3: a is also listed at known.txt:1"},
};

START_TEST(a_bad_baseline_names_its_place)
{
    ck_assert_ptr_null(parse(bad_baselines[_i][0]));
    assert_contains(error.message, bad_baselines[_i][1]);
}
END_TEST

START_TEST(a_spreadsheet_may_save_a_baseline)
{
    struct baseline *baseline = parse("\"# One, two.\",\na;Fail;\n;;\nb\tCrash\n,\n");
    ck_assert_uint_eq(baseline->entry_count, 2);
    ck_assert_int_eq(baseline_find(baseline, "a")->status, STATUS_FAIL);
    ck_assert_str_eq(baseline_find(baseline, "a")->group->comment, "# One, two.\n");
    ck_assert_int_eq(baseline_find(baseline, "b")->status, STATUS_CRASH);
    baseline_free(baseline);
}
END_TEST

START_TEST(a_folder_is_its_text_files)
{
    const char *const folder[] = {"known"};
    ck_assert(make_folder("known", &error));
    write_test_file("known/README.md", "not a baseline\n");
    ck_assert_ptr_null(baseline_load(folder, 1, &error));
    assert_contains(error.message, "known: this folder has no *.txt file");

    write_test_file("known/a.txt", "\xef\xbb\xbf"
                                   "a,Fail");
    write_test_file("known/b.txt", "b,Crash");
    struct baseline *baseline = baseline_load(folder, 1, &error);
    ck_assert_int_eq(baseline_find(baseline, "a")->status, STATUS_FAIL);
    ck_assert_int_eq(baseline_find(baseline, "b")->status, STATUS_CRASH);
    baseline_free(baseline);
}
END_TEST

START_TEST(a_list_matches_anywhere_and_gives_the_reason)
{
    ck_assert(make_folder("more", &error));
    write_test_file("more/other.txt", "deeper.txt\n");
    write_test_file("more/deeper.txt", "included\n");
    struct name_list *list = load_list(
        "bare\n# A heading.\n\n# rule: x.y\n# Hangs\n# the GPU.\r\n^MSAA\\..*16x$\r\nmore/other.txt\n");
    ck_assert_str_eq(name_list_reason(list, "a.bare.b"), "listed at list.txt:1");
    ck_assert_str_eq(name_list_reason(list, "msaa.count.16x"), "Hangs the GPU.");
    ck_assert_str_eq(name_list_reason(list, "included"), "listed at more/deeper.txt:1");
    ck_assert_ptr_null(name_list_reason(list, "msaa.count.16x.more"));
    name_list_free(list);
}
END_TEST

static const char *const bad_lists[][2] = {
    {"a\nb,Fail", "list.txt:2: this is a baseline's line"},
    {"(a", "list.txt:1: \"(a\" is not a regular expression"},
    {"a # why", "list.txt:1: a comment needs a line of its own"},
    {"list.txt", "does one include itself?"},
    {"absent.txt", "absent.txt: cannot read it"},
};

START_TEST(a_bad_list_names_its_place)
{
    ck_assert_ptr_null(load_list(bad_lists[_i][0]));
    assert_contains(error.message, bad_lists[_i][1]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_outcome_has_its_status_against_each_listing, 0, COUNT_OF(status_table));
    tcase_add_test(tests, only_a_new_bad_outcome_is_retried);
    tcase_add_test(tests, a_flake_is_bad_and_names_the_case_before_it);
    tcase_add_loop_test(tests, a_listed_failure_must_break_the_listed_rules, 0, COUNT_OF(rule_comments));
    tcase_add_test(tests, another_rule_on_the_first_attempt_only_is_a_flake);
    tcase_add_test(tests, layout_changes_nothing_in_a_baseline);
    tcase_add_loop_test(tests, a_bad_baseline_names_its_place, 0, COUNT_OF(bad_baselines));
    tcase_add_test(tests, a_spreadsheet_may_save_a_baseline);
    tcase_add_test(tests, a_folder_is_its_text_files);
    tcase_add_test(tests, a_list_matches_anywhere_and_gives_the_reason);
    tcase_add_loop_test(tests, a_bad_list_names_its_place, 0, COUNT_OF(bad_lists));
}
