/* The rules for queries and predicates, and for the device's features, counters and exception mode. */
#include "layer/rules/device_queries.h"
#include "layer/rules/query.h"
#include "layer/rules/query_order.h"
#include "layer/tests/rules/fixtures.h"

#define TYPE(name) D3D11_QUERY_##name
#define HINT D3D11_QUERY_MISC_PREDICATEHINT

static struct dc_findings findings;

static const struct creation {
    const char *rules;
    D3D11_QUERY_DESC1 desc;
    bool is_predicate;
    D3D_FEATURE_LEVEL feature_level, portability_level;
} creations[] = {
    {"", .desc = {.Query = TYPE(TIMESTAMP)}, AT(9_1)},
    {"query.feature-level", .desc = {.Query = TYPE(OCCLUSION)}, AT(9_1)},
    {"", .desc = {.Query = TYPE(OCCLUSION)}, AT(9_2)},
    {"query.feature-level", .desc = {.Query = TYPE(PIPELINE_STATISTICS)}, AT(9_3)},
    {"", .desc = {.Query = TYPE(SO_OVERFLOW_PREDICATE_STREAM0)}, AT(10_0)},
    {"query.feature-level", .desc = {.Query = TYPE(SO_STATISTICS_STREAM1)}, AT(10_1)},
    {"state.portability", .desc = {.Query = TYPE(OCCLUSION)}, FOR(9_1)},
    {"query.unknown-value", .desc = {.Query = (D3D11_QUERY)16}},
    {"query.unknown-value query.unknown-value",
     .desc = {.MiscFlags = 2, .ContextType = (D3D11_CONTEXT_TYPE)5}},
    {"", .desc = {.Query = TYPE(OCCLUSION_PREDICATE), .MiscFlags = HINT}, true},
    {"query.hint", .desc = {.Query = TYPE(SO_OVERFLOW_PREDICATE), .MiscFlags = HINT}, true},
    {"query.predicate-type", .desc = {.Query = TYPE(SO_OVERFLOW_PREDICATE_STREAM0)}, true},
};

START_TEST(a_creation_raises_exactly_its_rules)
{
    const struct creation *row = &creations[_i];
    const struct dc_device_facts device = plain_device(row->feature_level, row->portability_level);
    assert_raises(dc_check_query_desc(&device, &row->desc, row->is_predicate, &findings), row->rules);
}
END_TEST

#define QUERY(type) (&(const D3D11_QUERY_DESC){.Query = TYPE(type)})
#define READ_OF(...) (&(const struct dc_query_read){.query_size = 8, __VA_ARGS__})

START_TEST(a_use_suits_the_type)
{
    assert_raises(dc_check_query_begin(QUERY(TIMESTAMP_DISJOINT), &findings), "");
    assert_raises(dc_check_query_begin(QUERY(TIMESTAMP), &findings), "query.begin");
    assert_raises(dc_check_predication(QUERY(SO_OVERFLOW_PREDICATE_STREAM3), &findings), "");
    assert_raises(dc_check_predication(QUERY(OCCLUSION), &findings), "query.not-a-predicate");

    assert_raises(dc_check_query_read(READ_OF(.is_hint = true, .flags = 1), &findings), "");
    assert_raises(dc_check_query_read(READ_OF(.has_data_pointer = true, .size = 8), &findings), "");
    assert_raises(dc_check_query_read(READ_OF(.has_data_pointer = true, .size = 9), &findings),
                  "query.data-size");
    assert_raises(dc_check_query_read(READ_OF(.size = 8, .flags = 2, .is_hint = true), &findings),
                  "query.unknown-value query.data-size query.hint-data");
}
END_TEST

#define ABANDONED "query.abandoned-result"
#define NO_BEGIN "query.end-without-begin"
#define NO_END "query.read-before-end"

/* What each method raises for a query with this history. */
static const struct order {
    struct dc_query_history history;
    const char *begin, *end, *read, *predication;
} orders[] = {
    {{TYPE(OCCLUSION), DC_QUERY_UNUSED, false}, "", NO_BEGIN, NO_END, ""},
    {{TYPE(OCCLUSION), DC_QUERY_BEGUN, false}, "query.begun-twice", "", NO_END, "query.open-predicate"},
    {{TYPE(OCCLUSION), DC_QUERY_ENDED, false}, ABANDONED, NO_BEGIN, "", ""},
    {{TYPE(OCCLUSION), DC_QUERY_POLLED, false}, "", NO_BEGIN, "", ""},
    {{TYPE(OCCLUSION), DC_QUERY_UNKNOWN, false}, "", "", "", ""},
    {{TYPE(TIMESTAMP), DC_QUERY_UNUSED, false}, "", "", NO_END, ""},
    {{TYPE(TIMESTAMP), DC_QUERY_ENDED, false}, "", ABANDONED, "", ""},
    {{TYPE(TIMESTAMP), DC_QUERY_POLLED, false}, "", "", "", ""},
    {{TYPE(EVENT), DC_QUERY_ENDED, false}, "", "", "", ""},
    {{TYPE(OCCLUSION_PREDICATE), DC_QUERY_ENDED, false}, "", NO_BEGIN, "", ""},
    {{TYPE(OCCLUSION_PREDICATE), DC_QUERY_UNKNOWN, true},
     "query.predicate-in-use",
     "query.predicate-in-use",
     "",
     ""},
};

START_TEST(each_history_allows_only_some_methods)
{
    const struct order *row = &orders[_i];
    const bool is_open = row->history.phase == DC_QUERY_BEGUN;
    assert_raises(dc_check_begin_order(&row->history, &findings), row->begin);
    assert_raises(dc_check_end_order(&row->history, &findings), row->end);
    assert_raises(dc_check_read_order(&row->history, &findings), row->read);
    assert_raises(dc_check_predication_order(&row->history, &findings), row->predication);
    assert_raises(dc_check_query_at_finish(&row->history, &findings), is_open ? "query.open-at-finish" : "");
    assert_raises(dc_check_query_at_execution(&row->history, &findings),
                  is_open ? "query.open-at-execution" : "");
}
END_TEST

static void check_counter(UINT counter, UINT last)
{
    dc_check_counter(&(D3D11_COUNTER_DESC){.Counter = (D3D11_COUNTER)counter}, (D3D11_COUNTER)last, true,
                     &findings);
}

START_TEST(the_device_is_asked_only_about_what_it_has)
{
    /* The sizes are written out, so that a header with a member too few cannot cause a false alarm. */
    static const UINT sizes[] = {8, 4, 8, 8, 4, 56, 4, 4, 8, 4, 16, 4, 4, 16, 32, 4, 8, 4, 4, 4};
    for (UINT i = 0; i < COUNT_OF(sizes); i++) {
        assert_raises(dc_check_feature_query((D3D11_FEATURE)i, true, sizes[i], &findings), "");
        assert_raises(dc_check_feature_query((D3D11_FEATURE)i, true, sizes[i] + 4, &findings),
                      "device.feature-data");
    }
    assert_raises(dc_check_feature_query(D3D11_FEATURE_DOUBLES, false, 4, &findings), "device.feature-data");
    assert_raises(dc_check_feature_query((D3D11_FEATURE)COUNT_OF(sizes), true, 8, &findings),
                  "device.unknown-feature");

    const UINT first = D3D11_COUNTER_DEVICE_DEPENDENT_0;
    assert_raises(check_counter(first, first), "");
    assert_raises(check_counter(first + 1, first), "device.counter");
    assert_raises(check_counter(first - 1, first), "device.counter");
    assert_raises(check_counter(first, 0), "device.counter");
    assert_raises(check_counter(0, 0), "device.counter");
    assert_raises(dc_check_counter(NULL, (D3D11_COUNTER)first, false, &findings), "device.counter");

    assert_raises(dc_check_exception_mode(1, &findings), "");
    assert_raises(dc_check_exception_mode(3, &findings), "device.exception-mode");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_creation_raises_exactly_its_rules, 0, COUNT_OF(creations));
    tcase_add_test(tests, a_use_suits_the_type);
    tcase_add_loop_test(tests, each_history_allows_only_some_methods, 0, COUNT_OF(orders));
    tcase_add_test(tests, the_device_is_asked_only_about_what_it_has);
}
