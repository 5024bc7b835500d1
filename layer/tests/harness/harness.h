/* What every test program shares. Each defines add_tests(); the harness has main(). */
#ifndef LAYER_TESTS_HARNESS_HARNESS_H
#define LAYER_TESTS_HARNESS_HARNESS_H

#include "layer/platform/language.h"

#include <check.h>
#include <stdint.h>
#include <string.h>

/* Each test runs in a process of its own, in an empty folder that is removed if all tests pass. */
void add_tests(TCase *tests);

/* The same sequence for the same `*seed`, on any machine. */
uint32_t random_below(uint64_t *seed, uint32_t limit);

/* The text lasts until the test ends. */
const char *read_test_file(const char *path);

PRINTF_LIKE(2) void write_test_file(const char *path, const char *format, ...);

/* Gives a Direct3D 11 object its debug name. */
void set_name(void *object, const char *name);

/* Check cannot print a long message, so these show only the end of a long text. */
const char *end_of(const char *text);

#define assert_contains(text, part) ck_assert_msg(strstr(text, part), "no \"%s\" in:\n%s", part, end_of(text))
#define assert_lacks(text, part) ck_assert_msg(!strstr(text, part), "\"%s\" in:\n%s", part, end_of(text))

#endif
