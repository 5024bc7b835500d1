/* The drop-in d3d11.dll beside a program that was not changed, on wined3d. */
#include "layer/tests/windows/transparency.h"

START_TEST(a_program_sees_no_difference)
{
    assert_transparent("");
}
END_TEST

/* The programs run at once and share a log. None releases its device, so each summary comes at exit. */
START_TEST(any_driver_setting_leaves_the_program_its_debug_messages)
{
    run_with_wine("export D3DCONFORM_JSON=j\u015bon\n"
                  "debug() { D3DCONFORM_DRIVER=$2 wine layered/application.exe debug >$1 2>&1; }\n"
                  "debug awkward " WIN64_DIR "/tests/awkward_driver.dll &\n"
                  "debug missing n\u00f8ne.dll &\n"
                  "debug itself layered &\n"
                  "wait\n"
                  "grep -c '^{\"type\":\"summary\".*1 error.*}$' j\u015bon >summaries\n");
    ck_assert_str_eq(read_test_file("summaries"), "3\n");
    static const char *const expected[][2] = {
        {"awkward", "got flags 2\r\nthe awkward driver got flags 0\r\n"},
        {"missing",
         "cannot use \"n\u00f8ne.dll\" as the driver: Module not found. Ignoring D3DCONFORM_DRIVER"},
        {"itself", "cannot use \"layered\" as the driver: it is the layer itself."},
    };
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const char *output = read_test_file(expected[i][0]);
        assert_contains(output, expected[i][1]);
        assert_contains(output, "d3dconform: error: mips.view-format");
        assert_contains(output, "message 277: mips.view-format");
        assert_contains(output, "the device's reference count is ");
    }
}
END_TEST

START_TEST(it_exports_all_that_wines_dll_does)
{
    run_with_wine(EXPORTS_FUNCTION "exports \"$WINEPREFIX/drive_c/windows/system32/d3d11.dll\" >wine\n"
                                   "exports layered/d3d11.dll | comm -13 - wine >lacking\n");
    assert_contains(read_test_file("wine"), "D3D11CoreRegisterLayers\n");
    ck_assert_str_eq(read_test_file("lacking"), "");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, install_application, NULL);
    tcase_add_test(tests, a_program_sees_no_difference);
    tcase_add_test(tests, any_driver_setting_leaves_the_program_its_debug_messages);
    tcase_add_test(tests, it_exports_all_that_wines_dll_does);
}
