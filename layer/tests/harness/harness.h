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

struct command_result {
    int status;
    const char *output; /* Standard output and error. */
};

/* The strings that these two return last until the test ends. */
PRINTF_LIKE(1) struct command_result run_shell(const char *format, ...);
const char *read_test_file(const char *path);

PRINTF_LIKE(2) void write_test_file(const char *path, const char *format, ...);

/* Check cannot print a long message, so these show only the end of a long text. */
const char *end_of(const char *text);

#define assert_contains(text, part) ck_assert_msg(strstr(text, part), "no \"%s\" in:\n%s", part, end_of(text))
#define assert_lacks(text, part) ck_assert_msg(!strstr(text, part), "\"%s\" in:\n%s", part, end_of(text))
#define assert_status(result, expected)                                                                      \
    ck_assert_msg((result).status == (expected), "exit status %d:\n%s", (result).status,                     \
                  end_of((result).output))

/* The runner under the sanitizers, and the optimised builds, quoted for run_shell(). */
#define RUNNER "'" BINARY_DIR "/bin/d3dconform'"
#define FAST_RUNNER "'" SOURCE_DIR "/build/native/bin/d3dconform'"
#define WIN64_DIR "'" SOURCE_DIR "/build/win64'"
#define DXVK_DIR "'" SOURCE_DIR "/build/deps/dxvk'"

/* A shell function: `exports FILE` lists the names that a DLL exports, in order. */
#define EXPORTS_FUNCTION                                                                                     \
    "exports() { x86_64-w64-mingw32-objdump -p \"$1\" | sed -n '/Name Pointer\\] Table/,/^$/s/^\\t\\[ "      \
    "*[0-9].* //p' | sort; }\n"

#endif
