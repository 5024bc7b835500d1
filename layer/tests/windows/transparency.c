#include "layer/tests/windows/transparency.h"

#include <stdio.h>

void install_application(void)
{
    const struct command_result result =
        run_shell("mkdir bare layered && cp " WIN64_DIR "/tests/application.exe bare && "
                  "cp bare/application.exe " WIN64_DIR "/proxy/d3d11.dll layered");
    assert_status(result, 0);
}

void run_with_wine(const char *script)
{
    write_test_file("script", "%s", script);
    const struct command_result result = run_shell(FAST_RUNNER " with-wine sh -ex script");
    assert_status(result, 0);
}

void assert_transparent(const char *preparation)
{
    char script[1024];
    snprintf(script, sizeof(script),
             "%s\n"
             "export D3DCONFORM_LOG=log\n"
             "wine bare/application.exe >bare.txt 2>bare.errors & bare=$!\n"
             "wine layered/application.exe >layered.txt 2>layered.errors\n"
             "wait $bare\n"
             "diff bare.txt layered.txt\n"
             "grep -c 'a picture' bare.txt >pictures\n"
             "cut -d ' ' -f 2-6 log >log-starts\n",
             preparation);
    run_with_wine(script);
    ck_assert_str_eq(read_test_file("pictures"), "3\n");

    /* Three devices, each of which ended, and the program's two mistakes, and nothing else. */
#define ACTIVE "layer " D3DCONFORM_VERSION " active on Direct3D\n"
#define MISTAKE "error: mips.view-format: ID3D11DeviceContext::GenerateMips on \"m\u00e4p\":\n"
    ck_assert_str_eq(read_test_file("log-starts"),
                     ACTIVE "summary of device 1: 0\n" ACTIVE MISTAKE
                            "summary of device 2: 1\n" ACTIVE MISTAKE "summary of device 3: 1\n");
}
