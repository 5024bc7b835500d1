/* The public header stands alone, in C and in C++, and its functions link under their C names. */
#include "layer/tests/harness/harness.h"

static const char *const compilers[] = {"cc -x c -std=c99", "c++ -x c++ -std=c++11"};

START_TEST(a_program_builds_with_only_the_header)
{
    write_test_file("program",
                    "#include <d3dconform.h>\n"
                    "static struct d3dconform_options options;\n"
                    "int main(void)\n"
                    "{\n"
                    "    options.repeat_limit = D3DCONFORM_NO_LIMIT;\n"
                    "    return d3dconform_attach_d3d11(0, 0, &options) || d3dconform_driver_context(0);\n"
                    "}\n");
    const struct command_result built =
        run_shell("%s -Wall -Wextra -Wpedantic -Werror -I'" SOURCE_DIR
                  "/layer/include' program -x none '" SHARED_LAYER "' -Wl,--allow-shlib-undefined",
                  compilers[_i]);
    assert_status(built, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_program_builds_with_only_the_header, 0, COUNT_OF(compilers));
}
