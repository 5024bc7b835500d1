/* The steps for resources and views notice a wrong answer, and refuse what they cannot do safely. */
#include "layer/tests/harness/harness.h"

/* Apostrophes stand for quotation marks. */
#define CREATE(dimension, fields) "{'call': 'CreateTexture" dimension "', 'as': 't', 'desc': {" fields "}}"
#define TEXTURE(fields) CREATE("2D", "'Width': 8, 'Height': 8, " fields)
#define READABLE TEXTURE("'MipLevels': 0, 'Format': 'R8_UNORM', 'BindFlags': 'SHADER_RESOURCE'")
#define FILL ", {'fill': 't', 'with': 'noise'}"

static const struct {
    const char *steps;
    int status;
    const char *words;
} runs[] = {
    {READABLE ", {'check': 't', 'is': 'as-created', 'MipLevels': 3}", 1, "8x8x1, MipLevels 4"},
    {READABLE
     ", {'call': 'CreateShaderResourceView', 'as': 'v', 'resource': 't'},"
     "{'check': 'v', 'is': 'described', 'desc': {'ViewDimension': 'TEXTURECUBE', 'TextureCube': {}}}",
     1, "TEXTURE2D of R8_UNORM, MostDetailedMip 0, MipLevels 4"},
    {"{'call': 'CheckFormatSupport', 'Format': 'BC1_UNORM', 'set': ['MIP', 'MIP_AUTOGEN', '0x80000000']}", 1,
     "MIP_AUTOGEN | 0x80000000 set for BC1_UNORM"},
    {"{'call': 'CheckFeatureSupport', 'Format': 'BC1_UNORM', 'clear': 'MIP'}", 1, "MIP clear for BC1_UNORM"},
    {"{'call': 'CheckFormatSupport', 'Format': 'BC1_UNORM', 'clear': 'MIP', 'only_warns': true}", 0,
     "1 warned"},
    {"{'call': 'CheckFormatSupport', 'Format': 'R8_UNORM', 'set': 'MIP', 'clear': -1}", 2, "in both"},
    {"{'call': 'CreateTexture3D', 'desc': null, 'returns': 'E_INVALIDARG', 'findings': "
     "['texture.null-desc']},"
     "{'call': 'CreateTexture2D', 'desc': null, 'returns': 'E_INVALIDARG', 'findings': "
     "['texture.null-desc']},"
     "{'call': 'CreateTexture1D', 'desc': null, 'returns': 'E_INVALIDARG', 'findings': "
     "['texture.null-desc']}",
     0, "1 passed"},

    {CREATE("2D", "'Width': 16384, 'Height': 16384, 'Format': 'R8G8_UNORM'"), 2,
     "512 MiB, and the limit is 256"},
    {CREATE("3D", "'Width': -1, 'Height': -1, 'Depth': -1, 'Format': -1"), 2, "the limit is 256"},
    {CREATE("1D", "'Width': 1, 'MipLevels': -1, 'ArraySize': -1, 'Format': 'R8_UNORM'"), 2, "subresources"},
    {"{'call': 'CreateBuffer', 'desc': {'ByteWidth': 268435457}}", 2, "the limit is 256 MiB"},
    {TEXTURE("'Format': 'R8_UNORM', 'SampleDesc': {'Count': 4}, 'BindFlags': 'RENDER_TARGET'") FILL, 1,
     "The case diverged"},
    {TEXTURE("'Format': 'R8_UNORM', 'Usage': 'DYNAMIC', 'BindFlags': 8, 'CPUAccessFlags': 'WRITE'") FILL, 1,
     "UpdateSubresource cannot write"},
};

static struct command_result run_steps(const char *steps)
{
    write_test_file("steps", "{'name': 'texture.trial', 'about': 'A trial.', 'steps': [%s]}", steps);
    return run_shell("tr \\' \\\" < steps > case.json && " RUNNER " run --cases case.json --out out");
}

START_TEST(a_case_ends_as_it_must)
{
    const struct command_result result = run_steps(runs[_i].steps);
    assert_status(result, runs[_i].status);
    assert_contains(result.output, runs[_i].words);
}
END_TEST

START_TEST(a_requirement_says_what_is_lacking_or_present)
{
    run_steps("{'require': 'format-support', 'Format': 'BC1_UNORM', 'set': ['MIP', 'RENDER_TARGET']}");
    assert_contains(read_test_file("out/results.json"), "BC1_UNORM lacks RENDER_TARGET on this device");
    run_steps("{'require': 'format-support', 'Format': 'BC1_UNORM', 'clear': ['MIP', 'RENDER_TARGET']}");
    assert_contains(read_test_file("out/results.json"), "BC1_UNORM has MIP on this device");
    run_steps("{'require': 'power-of-two-limits'}");
    assert_contains(read_test_file("out/results.json"), "reports FullNonPow2TextureSupport");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_case_ends_as_it_must, 0, COUNT_OF(runs));
    tcase_add_test(tests, a_requirement_says_what_is_lacking_or_present);
}
