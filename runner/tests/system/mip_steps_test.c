/* What the mip and texel steps say when a case expects the wrong thing, or makes no sense. */
#include "layer/tests/harness/harness.h"

/* clang-format off */
#define TEXTURE(format) \
    "{'call': 'CreateTexture2D', 'as': 't', 'desc': {'Width': 8, 'Height': 4, 'MipLevels': 0, 'ArraySize': 2," \
    " 'Format': '" format "', 'BindFlags': ['RENDER_TARGET', 'SHADER_RESOURCE'], 'MiscFlags': 'GENERATE_MIPS'}}," \
    "{'call': 'CreateShaderResourceView', 'as': 'v', 'resource': 't'},"
#define RGBA TEXTURE("R8G8B8A8_UNORM")
#define GREY "{'fill': 't', 'with': 'color', 'color': [0.4, 0.4, 0.4, 0.4]},"
#define GENERATE "{'call': 'GenerateMips', 'view': 'v'},"
#define GENERATED "{'check': 'v', 'is': 'generated'}"

static const struct {
    const char *steps; /* With ' for ". */
    int status;
    const char *words[2];
} outcomes[] = {
    {RGBA GREY "{'fill': 't', 'with': 'color', 'color': [0.4, 1, 0.4, 0.4], 'level': 2, 'slice': 1}," GENERATED,
     1, {"102, the range around it", "255 in green of texel (0, 0, 0), level 2, slice 1"}},
    {RGBA "{'fill': 't', 'with': 'noise'}," GENERATED, 1, {"mips.levels-written", "level 1, slice 0"}},
    {RGBA "{'fill': 't', 'with': 'noise'}," GENERATE "{'check': 't', 'is': 'unchanged', 'slice': 1}",
     1, {"as before", "level 1, slice 1"}},
    {RGBA "{'fill': 't', 'with': 'noise'}," GENERATE "{'remember': 't'}," GENERATE "{'check': 't', 'is': 'unchanged'},"
     GENERATED, 0, {"1 passed", "0 failed"}},
    {RGBA GREY "{'check': 't', 'is': 'color', 'codes': [102, 102, 104, 102], 'within': 1, 'box': {'left': 3}}",
     1, {"103 to 105", "102 in blue of texel (3, 0, 0)"}},
    {TEXTURE("R16_FLOAT") "{'fill': 't', 'with': 'color', 'color': [-2.5, 0, 0, 0]},"
     "{'check': 't', 'is': 'color', 'color': [2.5, 0, 0, 0]}", 1, {"2.5, as the case", "-2.5 in red"}},
    {"{'snapshot': 'pipeline', 'as': 's'}, {'call': 'RSSetViewports', 'Width': 3, 'Height': 2},"
     "{'check': 's', 'is': 'still-bound'}", 1, {"nothing bound there", "viewport 0: 3x2"}},
    {RGBA "{'fill': 't', 'with': 'noise'}," GENERATE "{'require': 'readback', 'texture': 't', 'level': 0},"
     "{'check': 't', 'is': 'unchanged'}", 1, {"as before", "level 1, slice 0"}},
    {RGBA "{'fill': 't', 'with': 'noise'}," GENERATE "{'require': 'readback', 'texture': 't'},"
     "{'check': 't', 'is': 'unchanged'}", 2, {"1 skipped", "does not give the texture's texels back"}},
    {RGBA "{'check': 't', 'is': 'unchanged'}", 1, {"the case is at fault", "fill or remember them first"}},
    {RGBA "{'fill': 't', 'with': 'noise', 'level': 3, 'levels': 2}", 1, {"the case is at fault", "the texture has 4"}},
    {RGBA "{'fill': 't', 'with': 'noise', 'format': 'R8_UNORM'}", 1, {"the case is at fault", "colours of R8_UNORM"}},
    {RGBA GREY "{'check': 't', 'is': 'color', 'color': [0.4, 0.4, 0.4, 0.4], 'box': {'top': 2}}",
     1, {"the case is at fault", "outside subresource 1"}},
    {RGBA "{'call': 'CreatePredicate', 'as': 'p'}, {'call': 'Begin', 'predicate': 'p'}, {'call': 'End', 'predicate': 'p'},"
     "{'call': 'SetPredication', 'predicate': 'p'}," GREY GENERATED, 1, {"the case is at fault", "a predicate is set"}},
    {RGBA "{'fill': 't', 'with': 'color'}", 2, {"case.json:1", "\"color\" goes with"}},
    {RGBA "{'check': 't', 'is': 'color'}", 2, {"case.json:1", "either \"color\" or \"codes\""}},
};
/* clang-format on */

START_TEST(the_report_says_where_and_why)
{
    write_test_file("quoted", "{'name': 'mips.mine', 'about': 'A test.', 'steps': [%s]}", outcomes[_i].steps);
    const struct command_result result =
        run_shell("tr \\' \\\" < quoted > case.json; " RUNNER " run --cases case.json --jobs 1 --out out");
    assert_status(result, outcomes[_i].status);
    assert_contains(result.output, outcomes[_i].words[0]);
    assert_contains(result.output, outcomes[_i].words[1]);
}
END_TEST

START_TEST(every_mip_case_passes_and_names_its_filter)
{
    const struct command_result result = run_shell(FAST_RUNNER " run mips --out out");
    assert_status(result, 0);
    assert_lacks(read_test_file("out/results.csv"), ",Warn,");
    const char *results = read_test_file("out/results.json");
    assert_contains(results, "\"area-weighted\"");
    assert_contains(results, "\"first texel of level 0, slice 0\":\"NaN\"");
    assert_contains(results, "\"last texel of level 0, slice 0\":\"infinity\"");
    /* The two textures of mips.two-textures have even and odd sizes. */
    assert_contains(results, "{\"filter\":\"box\",\"filter at step ");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_report_says_where_and_why, 0, COUNT_OF(outcomes));
    tcase_add_test(tests, every_mip_case_passes_and_names_its_filter);
}
