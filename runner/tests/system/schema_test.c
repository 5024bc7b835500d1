/* The schema and the step reference say what the loader does. */
#include "layer/tests/harness/harness.h"

#define SCHEMA "'" SOURCE_DIR "/cases/case.schema.json'"
/* Debian's own Python, which has the packaged jsonschema whatever else is on the path. */
#define VALIDATE "/usr/bin/python3 -W ignore -m jsonschema --error-format '{error.message:.300}\n' "

START_TEST(every_case_file_fits_the_schema)
{
    const struct command_result result =
        run_shell("cd '" SOURCE_DIR "' && " VALIDATE
                  "$(printf -- '-i %%s ' cases/*/*.json runner/tests/*/calls.json) " SCHEMA);
    assert_status(result, 0);
}
END_TEST

START_TEST(the_example_in_the_manual_fits_and_passes)
{
    const struct command_result result =
        run_shell("awk '/^```$/ {exit} found; /^```json/ {found = 1}' '" SOURCE_DIR
                  "/docs/cases.md' >my-case.json && " VALIDATE "-i my-case.json " SCHEMA " && " RUNNER
                  " run --cases my-case.json");
    assert_status(result, 0);
    assert_contains(read_test_file("results/results.csv"), "mips.my-silent-format.11_0.r8g8b8a8_uint,Pass");
}
END_TEST

static const struct {
    const char *step;
    int status;
} steps[] = {
    {"\"call\": \"CreateTexture2D\", \"desc\": {\"Width\": 4, \"Format\": \"R8_UNORM\"}", 0},
    {"\"call\": \"CreateTexture2D\", \"desc\": {\"Width\": 4, \"Format\": \"R8_UNROM\"}", 1},
    {"\"call\": \"CreateTexture2D\", \"desc\": {\"Width\": 4, \"Format\": \"R8_UNORM\", \"Depth\": 4}", 1},
    {"\"call\": \"CreateTexture4D\", \"desc\": {\"Width\": 4, \"Format\": \"R8_UNORM\"}", 1},
    {"\"call\": \"CreateTexture2D\", \"desc\": {\"Width\": 4, \"Format\": \"R8_UNORM\"}, \"findings\": "
     "[\"no.rule\"]",
     1},
};

START_TEST(the_schema_and_the_loader_refuse_the_same)
{
    write_test_file("case.json", "{\"name\": \"texture.a\", \"steps\": [{%s}]}", steps[_i].step);
    const struct command_result validated = run_shell(VALIDATE "-i case.json " SCHEMA);
    assert_status(validated, steps[_i].status);
    const struct command_result loaded = run_shell(RUNNER " list --cases case.json");
    assert_status(loaded, 2 * steps[_i].status);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_case_file_fits_the_schema);
    tcase_add_test(tests, the_example_in_the_manual_fits_and_passes);
    tcase_add_loop_test(tests, the_schema_and_the_loader_refuse_the_same, 0, COUNT_OF(steps));
}
