#include "layer/tests/harness/harness.h"
#include "runner/base/json_text.h"
#include "runner/base/names.h"

#include <stdlib.h>
#include <strings.h>

enum {
    ROUNDS = 20000
};

/* Deletes the JSON. */
static void assert_printed_as_by_cjson(cJSON *json)
{
    char *ours = json_to_string(json), *theirs = cJSON_PrintUnformatted(json);
    ck_assert_str_eq(ours, theirs);
    free(ours);
    free(theirs);
    cJSON_Delete(json);
}

START_TEST(json_is_printed_as_cjson_prints_it)
{
    cJSON *json =
        cJSON_Parse("{\"a\\\"\": [0, -0.0, -1, 10, 0.5, 100.000001, 0.1234567, 4294967295, 1e300],"
                    " \"b\": [true, false, null, {}, [], \"\", \"\\\\\\b\\f\\n\\r\\t\\u001f/\\u00e9\"]}");
    assert_printed_as_by_cjson(json);
}
END_TEST

START_TEST(counts_and_microseconds_are_printed_as_cjson_prints_them)
{
    uint64_t seed = 5;
    for (int round = 0; round < ROUNDS; round++) {
        const double digits = random_below(&seed, 1U << random_below(&seed, 32));
        assert_printed_as_by_cjson(cJSON_CreateNumber(digits / (round % 2 ? 1e6 : 1)));
    }
}
END_TEST

START_TEST(names_differ_in_case_only_for_letters)
{
    for (unsigned pair = 0; pair <= UINT16_MAX; pair++) {
        const char a[] = {(char)(pair >> 8), '\0'}, b[] = {(char)pair, '\0'};
        if (same_name(a, b) != (strcasecmp(a, b) == 0))
            ck_abort_msg("bytes %#x", pair);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, json_is_printed_as_cjson_prints_it);
    tcase_add_test(tests, counts_and_microseconds_are_printed_as_cjson_prints_them);
    tcase_add_test(tests, names_differ_in_case_only_for_letters);
}
