#include "layer/platform/text.h"
#include "layer/tests/harness/harness.h"
#include "runner/base/text.h"
#include "runner/schedule/selection.h"

#include <fnmatch.h>
#include <stdlib.h>

static const char *const names[] = {"mips.a", "mips.a.1", "mips.ab.1", "mips.ab.2", "msaa.a.1"};

/* The names that the patterns select, or the error. */
static void assert_selects(const char *first, const char *second, const char *expected)
{
    struct test_case cases[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(names); i++)
        cases[i] = (struct test_case){.name = (char *)names[i]};
    const struct suite suite = {.cases = cases, .count = COUNT_OF(cases)};
    struct selection selection;
    struct error error;
    struct text found = {0};
    if (!select_cases(&suite, (const char *[]){first, second}, second ? 2 : 1, &selection, &error))
        text_add(&found, error.message);
    for (size_t i = 0; i < selection.count; i++)
        text_add_item(&found, " ", selection.cases[i]->name);
    ck_assert_str_eq(found.chars, expected);
    free(found.chars);
    free(selection.cases);
}

START_TEST(patterns_select_subtrees_and_exact_names_one_case)
{
    assert_selects("MSAA", NULL, "msaa.a.1");
    assert_selects("mips.ab", NULL, "mips.ab.1 mips.ab.2");
    assert_selects("mips.a", NULL, "mips.a");
    assert_selects("mips.a.", NULL, "mips.a.1");
    assert_selects("*.a", NULL, "mips.a mips.a.1 msaa.a.1");
    assert_selects("*.2", "mips.ab", "mips.ab.1 mips.ab.2");
}
END_TEST

START_TEST(any_pattern_that_selects_nothing_is_an_error)
{
    assert_selects("mip", NULL, "no case matches \"mip\"; did you mean \"mips\"?");
    assert_selects("mips", "msaa.a.2", "no case matches \"msaa.a.2\"; did you mean \"msaa.a.1\"?");
    assert_selects("", NULL, "no case matches \"\"; the choices are \"mips\", \"msaa\"");
}
END_TEST

static void random_word(uint64_t *seed, const char *alphabet, char word[static 9])
{
    const uint32_t length = random_below(seed, 9);
    for (uint32_t i = 0; i < length; i++)
        word[i] = alphabet[random_below(seed, (uint32_t)strlen(alphabet))];
    word[length] = '\0';
}

START_TEST(matching_agrees_with_fnmatch)
{
    uint64_t seed = 1;
    for (int round = 0; round < 50000; round++) {
        char pattern[9];
        char name[9];
        random_word(&seed, "ab.*", pattern);
        random_word(&seed, "ab.", name);
        char *subtree = format_string("%s.*", pattern);
        const bool expected = fnmatch(pattern, name, 0) == 0 || fnmatch(subtree, name, 0) == 0;
        free(subtree);
        if (dc_pattern_matches(pattern, name) != expected)
            ck_abort_msg("\"%s\" on \"%s\"", pattern, name);
    }
}
END_TEST

enum {
    MAX_CASES = 400
};

static struct test_case cases[MAX_CASES];

static struct selection first_cases(size_t count)
{
    static const struct test_case *pointers[MAX_CASES];
    for (size_t i = 0; i < count; i++)
        pointers[i] = &cases[i];
    return (struct selection){pointers, count};
}

START_TEST(shards_split_a_selection_evenly_and_in_order)
{
    uint64_t seed = 2;
    for (int round = 0; round < 100; round++) {
        const struct selection whole = first_cases(1 + random_below(&seed, MAX_CASES));
        const unsigned shard_count = 1 + random_below(&seed, 40);
        unsigned times_dealt[MAX_CASES] = {0};
        bool right = true;
        for (unsigned shard = 1; shard <= shard_count; shard++) {
            const struct selection part = select_shard(&whole, shard, shard_count);
            right &= part.count - whole.count / shard_count <= 1;
            for (size_t i = 0; i < part.count; i++) {
                times_dealt[part.cases[i] - cases]++;
                right &= i == 0 || part.cases[i - 1] < part.cases[i];
            }
            free(part.cases);
        }
        for (size_t i = 0; i < whole.count; i++)
            right &= times_dealt[i] == 1;
        ck_assert_msg(right, "%zu cases in %u shards", whole.count, shard_count);
    }
}
END_TEST

START_TEST(an_axis_as_long_as_the_shard_count_is_spread_over_the_shards)
{
    const struct selection whole = first_cases(MAX_CASES);
    for (unsigned shard = 1; shard <= 4; shard++) {
        const struct selection part = select_shard(&whole, shard, 4);
        int dear = 0;
        for (size_t i = 0; i < part.count; i++)
            dear += (part.cases[i] - cases) % 4 == 3;
        ck_assert_int_le(abs(dear - MAX_CASES / 16), 2);
        free(part.cases);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, patterns_select_subtrees_and_exact_names_one_case);
    tcase_add_test(tests, any_pattern_that_selects_nothing_is_an_error);
    tcase_add_test(tests, matching_agrees_with_fnmatch);
    tcase_add_test(tests, shards_split_a_selection_evenly_and_in_order);
    tcase_add_test(tests, an_axis_as_long_as_the_shard_count_is_spread_over_the_shards);
}
