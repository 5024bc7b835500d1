/* The examples print what docs/minmip.md says, and the console's needs nothing of an operating system. */
#include "layer/tests/harness/harness.h"

#define EXAMPLE(name) "'" BINARY_DIR "/tests/example_" name "'"

static const struct {
    const char *command;
    const char *says;
} examples[] = {
    {EXAMPLE("pc") " 2> /dev/null", "512x256 regions: valid\nminmip.fraction: "},
    {EXAMPLE("console"), "valid: 13 mips, regions of 512x256\n"},
    {EXAMPLE("console_static"), "minmip.mip-levels: "},
};

START_TEST(an_example_prints_what_the_manual_shows)
{
    const struct command_result run = run_shell("%s", examples[_i].command);
    assert_status(run, 0);
    assert_contains(run.output, examples[_i].says);
    assert_contains(read_test_file(SOURCE_DIR "/docs/minmip.md"), run.output);
}
END_TEST

START_TEST(the_plain_function_pulls_no_hook_or_output_from_the_static_library)
{
    const struct command_result symbols = run_shell("nm " EXAMPLE("console_static") " | grep -v san");
    assert_contains(symbols.output, "d3dconform_check_minmip_view");
    assert_lacks(symbols.output, "dc_hook");
    assert_lacks(symbols.output, "dc_output");
    static const char *const system_calls[] = {"alloc", "getenv", "pthread", "open", "egl"};
    for (size_t i = 0; i < COUNT_OF(system_calls); i++)
        assert_lacks(symbols.output, system_calls[i]);
}
END_TEST

static const char *const compilers[] = {"cc -x c -std=c11", "c++ -x c++ -std=c++11"};
static const char *const include_orders[] = {
    "-include unknwn.h -include d3d12.h -include d3dconform_d3d12.h",
    "-include d3dconform_d3d12.h -include unknwn.h -include d3d12.h",
};

START_TEST(the_header_compiles_before_or_after_direct3ds_in_both_languages)
{
    write_test_file(
        "engine.txt",
        "bool bind(ID3D12Device *device, D3D12_RESOURCE_DESC *desc, D3D12_CPU_DESCRIPTOR_HANDLE at)\n"
        "{ return d3dconform_create_minmip_view(device, 0, desc, 0, 0, at).valid; }\n");
    const struct command_result compiled =
        run_shell("%s -fsyntax-only -Wall -Wextra -Wpedantic -Werror -I'" SOURCE_DIR
                  "/layer/include' " HEADER_FLAGS " %s engine.txt",
                  compilers[_i / 2], include_orders[_i % 2]);
    assert_status(compiled, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_example_prints_what_the_manual_shows, 0, COUNT_OF(examples));
    tcase_add_test(tests, the_plain_function_pulls_no_hook_or_output_from_the_static_library);
    tcase_add_loop_test(tests, the_header_compiles_before_or_after_direct3ds_in_both_languages, 0, 4);
}
