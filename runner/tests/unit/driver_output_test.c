#include "layer/tests/harness/harness.h"
#include "runner/base/encoding.h"
#include "runner/schedule/driver_output.h"

#include <stdlib.h>
#include <string.h>

enum {
    ROUNDS = 60
};

/* Ends with the line that the filter matches. */
static struct text make_noise(uint64_t *seed)
{
    static const char *const pieces[] = {"word ", "\xc3\xa9", "\xe2\x82\xac\xe2\x82\xac", "\xff", "\r", "\n"};
    /* Without the last piece, there is one line of any length. */
    const uint32_t kinds = COUNT_OF(pieces) - random_below(seed, 2);
    struct text noise = {0};
    for (uint32_t count = random_below(seed, 1U << random_below(seed, 17)); count > 0; count--)
        text_add(&noise, pieces[random_below(seed, kinds)]);
    text_add(&noise, "\nthe VUID-1 line");
    return noise;
}

static char *feed(const struct output_filter *filter, const struct text *noise, uint64_t *seed,
                  uint32_t max_chunk)
{
    struct driver_output output = {.filter = filter};
    for (size_t at = 0, count; at < noise->length; at += count) {
        count = 1 + random_below(seed, max_chunk);
        count = count < noise->length - at ? count : noise->length - at;
        output_add(&output, OUTPUT_STDERR, noise->chars + at, count);
    }
    struct output_match match;
    char *kept = output_take(&output, &match);
    ck_assert_str_eq(match.line, "the VUID-1 line");
    ck_assert_str_eq(match.part, "VUID-1");
    output_match_free(&match);
    ck_assert_ptr_null(output_take(&output, &match));
    return kept;
}

START_TEST(kept_output_is_bounded_valid_text_however_it_arrives)
{
    uint64_t seed = 17;
    struct error error;
    struct output_filter *filter = output_filter_create((const char *const[]){"VUID-\\d"}, 1, &error);
    for (int round = 0; round < ROUNDS; round++) {
        const struct text noise = make_noise(&seed);
        char *whole = feed(filter, &noise, &seed, UINT32_MAX - 1);
        char *in_pieces = feed(filter, &noise, &seed, 9);
        ck_assert(strcmp(whole, in_pieces) == 0);
        ck_assert_uint_le(strlen(whole), MAX_OUTPUT_BYTES + strlen("\n[1000000 bytes left out]\n"));
        ck_assert_uint_eq(valid_text_length(whole, SIZE_MAX), strlen(whole));
        ck_assert_ptr_nonnull(strstr(whole, "VUID-1 line"));
        free(whole);
        free(in_pieces);
        free(noise.chars);
    }
    output_filter_free(filter);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, kept_output_is_bounded_valid_text_however_it_arrives);
}
