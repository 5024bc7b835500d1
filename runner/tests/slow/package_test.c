/* The packages of `./dev package`, and the layer as a dependency, used from outside the checkout. */
#include "layer/tests/harness/harness.h"

#define PACKAGES "'" SOURCE_DIR "/build/packages'"
#define CONSUMER "'" SOURCE_DIR "/runner/tests/slow/consumer'"
#define AWKWARD "'Données de test'"
#define SOME_OF_EACH_FAMILY "mips.silent-format.11_0 'msaa.quality*' minmip"
#define UNPACK_ARCHIVE                                                                                       \
    "mkdir " AWKWARD " && tar -xf " PACKAGES "/*linux*.tar.gz --strip-components=1 -C " AWKWARD

static const char *succeed(const char *command)
{
    const struct command_result result = run_shell("%s", command);
    assert_status(result, 0);
    return result.output;
}

START_TEST(the_deb_runs_its_own_cases_from_any_folder)
{
    succeed("dpkg-deb -x " PACKAGES "/*.deb " AWKWARD);
    const char *output = succeed(AWKWARD "/usr/bin/d3dconform run " SOME_OF_EACH_FAMILY);
    assert_contains(output, "Données de test/usr/lib/d3dconform/llvmpipe.so");
    assert_contains(succeed(AWKWARD "/usr/bin/d3dconform explain mips.silent-format.11_0.r8_uint"),
                    "Données de test/usr/share/d3dconform/cases/");
    assert_contains(succeed("dpkg-deb -f " PACKAGES "/*.deb Depends"), "libgl1-mesa-dri");
}
END_TEST

START_TEST(the_archive_runs_on_wine)
{
    succeed(UNPACK_ARCHIVE);
    assert_contains(succeed(AWKWARD "/bin/d3dconform run --target wine mips.silent-format.11_0.r8_uint"),
                    "1 passed");
}
END_TEST

START_TEST(the_zip_runs_under_wine_and_needs_no_other_dll)
{
    succeed("unzip -q " PACKAGES "/*win64.zip && mv d3dconform-* " AWKWARD);
    assert_contains(succeed(FAST_RUNNER
                            " with-wine wine " AWKWARD
                            "/bin/d3dconform.exe run --out 'résultats 1' mips.silent-format.11_0.r8_uint"),
                    "1 passed");
    assert_contains(read_test_file("résultats 1/results.csv"), "r8_uint,Pass");

    const struct command_result others = run_shell(
        "cd " AWKWARD " && test -f include/d3dconform.h && x86_64-w64-mingw32-objdump -p "
        "bin/d3dconform.exe bin/*layer.dll proxy/d3d11.dll >../imports &&"
        " grep 'DLL Name' ../imports | { ! grep -viE ' "
        "(advapi32|dbghelp|gdi32|iphlpapi|kernel32|msvcrt|ole32|shell32|user32|userenv|ws2_32).dll'; }");
    assert_status(others, 0);
}
END_TEST

static void build_consumer(const char *options)
{
    const struct command_result built =
        run_shell("cmake -S " CONSUMER " -B build -G Ninja %s && cmake --build build", options);
    assert_status(built, 0);
    assert_contains(succeed("build/with_layer"), "received minmip.");
    assert_contains(succeed("build/with_layer_static"), "received minmip.");
}

START_TEST(find_package_and_pkg_config_give_the_layer)
{
    succeed(UNPACK_ARCHIVE " && mv " AWKWARD " prefix");
    build_consumer("-DCMAKE_PREFIX_PATH=\"$PWD/prefix\"");
    succeed("cc " CONSUMER
            "/main.c $(PKG_CONFIG_PATH=prefix/lib/pkgconfig pkg-config --cflags --libs d3dconform)");
    assert_contains(succeed("LD_LIBRARY_PATH=prefix/lib ./a.out"), "received minmip.");
}
END_TEST

START_TEST(fetch_content_builds_only_the_layer)
{
    succeed(
        "git init -q -b main source && tar -C '" SOURCE_DIR
        "' --exclude=./build --exclude=./.git -c . | tar -x -C source &&"
        " cd source && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm copy");
    /* The runner and the tests find all their libraries through pkg-config. */
    build_consumer("-DLAYER_GIT_URL=\"file://$PWD/source\" -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON");
    assert_lacks(succeed("find build/_deps/d3dconform-build -name '*.o'"), "runner");
}
END_TEST

START_TEST(the_shared_library_exports_only_its_public_names)
{
    const char *declared =
        succeed("cat '" SOURCE_DIR "'/layer/include/*.h | grep -oP '\\bd3dconform_\\w+(?=\\()' | sort -u");
    assert_contains(declared, "d3dconform_attach_d3d11\n");
    ck_assert_str_eq(
        succeed("nm -D --defined-only -j '" SOURCE_DIR "/build/native/lib/libd3dconform_layer.so' | sort"),
        declared);
    ck_assert_str_eq(succeed(EXPORTS_FUNCTION "exports " WIN64_DIR "/bin/*layer.dll"), declared);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_deb_runs_its_own_cases_from_any_folder);
    tcase_add_test(tests, the_archive_runs_on_wine);
    tcase_add_test(tests, the_zip_runs_under_wine_and_needs_no_other_dll);
    tcase_add_test(tests, find_package_and_pkg_config_give_the_layer);
    tcase_add_test(tests, fetch_content_builds_only_the_layer);
    tcase_add_test(tests, the_shared_library_exports_only_its_public_names);
}
