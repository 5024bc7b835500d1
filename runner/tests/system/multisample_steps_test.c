/* What the multisample and drawing steps say when a case expects the wrong thing, or makes no sense. */
#include "layer/tests/harness/harness.h"

#define TEXTURE(name, size, count, quality)                                                                  \
    "{'call': 'CreateTexture2D', 'as': '" name "', 'desc': {'Width': " #size ", 'Height': " #size ","        \
    " 'Format': 'R8G8B8A8_UNORM', 'BindFlags': ['RENDER_TARGET', 'SHADER_RESOURCE'],"                        \
    " 'SampleDesc': {'Count': " #count ", 'Quality': " #quality "}}},"
#define VIEW_OF(name) "{'call': 'CreateRenderTargetView', 'as': 'view', 'resource': '" name "'},"
#define RGBA "'Format': 'R8G8B8A8_UNORM'"

/* clang-format off */
static const struct {
    const char *steps; /* With ' for ". */
    const char *words;
} failures[] = {
    {TEXTURE("t", 128, 2, -1) "{'check': 't', 'is': 'sampled-at', 'positions': [[-4, -4], [4, 4]]}", "(4,4) (-4,-4)"},
    {TEXTURE("t", 128, 2, -1) "{'check': 't', 'is': 'sampled-at', 'by': 'load', 'positions': [[4, 4], [4, 4]]}",
     "(4,4) (-4,-4)"},
    {TEXTURE("t", 4, 2, -1) "{'check': 't', 'is': 'reported-at', 'positions': [[0, 0], [0, 0]]}", "(4,4) (-4,-4)"},
    {TEXTURE("t", 128, 4, -1) "{'check': 't', 'is': 'sampled-at', 'positions': [[0, 0]]}", "1 positions for 4 samples"},
    {TEXTURE("t", 64, 4, -1) "{'check': 't', 'is': 'filled-top-left'}", "128x128 render target"},
    {TEXTURE("t", 8, 1, 0) VIEW_OF("t") "{'draw': 'noise', 'into': 'view'}", "a multisampled view"},
    {TEXTURE("t", 8, 4, 0) TEXTURE("r", 8, 1, 0) VIEW_OF("t") "{'check': 'r', 'is': 'mean', 'of': 'view'}",
     "a mean needs noise"},
    {TEXTURE("t", 8, 4, 0) TEXTURE("r", 8, 1, 0) VIEW_OF("t") "{'draw': 'noise', 'into': 'view'},"
     "{'fill': 'r', 'with': 'checker'}, {'check': 'r', 'is': 'mean', 'of': 'view'}", "not the mean of its samples"},
    {TEXTURE("t", 8, 1, 0) VIEW_OF("t") "{'call': 'OMGetRenderTargets', 'views': ['view']}", "as render target 0"},
    {"{'call': 'CheckMultisampleQualityLevels', " RGBA ", 'SampleCount': 4, 'levels': {'one_of': [0, 'untouched']}}",
     "0 levels or the output untouched"},
    {"{'call': 'CheckMultisampleQualityLevels', " RGBA ", 'SampleCount': 3, 'at_least': 1}", "3 samples are not offered"},
    {"{'sweep': 'query', " RGBA ", 'counts': [0, 1, 2, 3, 4, 8, 16], 'levels': 0}", "at count 8; and 1 more"},
    {"{'sweep': 'creation', " RGBA ", 'BindFlags': 'RENDER_TARGET', 'counts': [3, 4], 'where': 'offered',"
     " 'quality': 'center', 'result': 'FAILED'}", "S_OK at Count 4, Quality CENTER_MULTISAMPLE_PATTERN"},
    {"{'sweep': 'support', 'Format': 'R8_UINT', 'resolves': true}", "MULTISAMPLE_RESOLVE is clear"},
}, refusals[] = {
    {"{'sweep': 'query', " RGBA ", 'counts': [1]}", "\"levels\" or both"},
    {"{'sweep': 'family', 'Format': 'A8_UNORM'}", "A8_UNORM has no typeless parent"},
};
/* clang-format on */

static struct command_result run_steps(const char *steps)
{
    write_test_file("quoted", "{'name': 'msaa.mine', 'about': 'A test.', 'steps': [%s]}", steps);
    return run_shell("tr \\' \\\" < quoted > case.json && " RUNNER
                     " run --cases case.json --jobs 1 --out out");
}

START_TEST(a_wrong_expectation_fails_and_shows_what_came)
{
    const struct command_result result = run_steps(failures[_i].steps);
    assert_status(result, 1);
    assert_contains(result.output, failures[_i].words);
}
END_TEST

START_TEST(a_senseless_step_is_refused_before_the_run)
{
    const struct command_result result = run_steps(refusals[_i].steps);
    assert_status(result, 2);
    assert_contains(result.output, refusals[_i].words);
}
END_TEST

START_TEST(a_vendor_pattern_is_reported_and_not_judged)
{
    assert_status(run_steps("{'measure': 'vendor-patterns', " RGBA ", 'standard': [[4, 4], [-4, -4]]},"
                            "{'measure': 'vendor-patterns', " RGBA ", 'standard': [[1, 1]]}"),
                  0);
    const char *results = read_test_file("out/results.json");
    assert_contains(results, "\"the standard pattern\"");
    assert_contains(results, "\"not the standard pattern: (0,0)\"");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_wrong_expectation_fails_and_shows_what_came, 0, COUNT_OF(failures));
    tcase_add_loop_test(tests, a_senseless_step_is_refused_before_the_run, 0, COUNT_OF(refusals));
    tcase_add_test(tests, a_vendor_pattern_is_reported_and_not_judged);
}
