/* The drop-in d3d11.dll in front of DXVK's. */
#include "layer/tests/windows/transparency.h"

START_TEST(a_program_sees_no_difference)
{
    install_application();
    const struct command_result copied = run_shell("cp " DXVK_DIR "/*.dll bare && cp bare/dxgi.dll layered");
    assert_status(copied, 0);
    assert_transparent("export D3DCONFORM_DRIVER=" DXVK_DIR);
    assert_contains(read_test_file("layered.errors"), "info:  DXVK: ");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_program_sees_no_difference);
}
