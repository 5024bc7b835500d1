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
             "sed -E 's/^d3dconform: //; s/ [^ ]+ active.*/ active/; s/^(summary[^:]*:|error: [^ ]+ [^ ]+( "
             "on [^ ]+)?).*/\\1/' "
             "log >log-starts\n",
             preparation);
    run_with_wine(script);
    ck_assert_str_eq(read_test_file("pictures"), "3\n");

    /* Four devices, each of which ended, and the program's three mistakes, and nothing else. */
#define DEVICE(number, finding) "layer active\n" finding "summary of device " #number ":\n"
#define BAD_MIPS "error: mips.view-format: ID3D11DeviceContext::GenerateMips on \"m\u00e4p\":\n"
#define BAD_CHAIN "error: msaa.flip-model: D3D11CreateDeviceAndSwapChain:\n"
    static const char expected[] = DEVICE(1, "") DEVICE(2, BAD_MIPS) DEVICE(3, BAD_MIPS) DEVICE(4, BAD_CHAIN);
    ck_assert_str_eq(read_test_file("log-starts"), expected);
}
