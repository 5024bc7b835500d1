#include "layer/tests/harness/harness.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    HANG_SECONDS = 800,
    MAX_MESSAGE_LENGTH = 16384,
    MAX_OPEN_FOLDERS = 16
};

static char scratch[] = "/tmp/d3dconform-test-XXXXXX";

static void enter_empty_folder(void)
{
    char folder[] = "XXXXXX";
    ck_assert(chdir(scratch) == 0 && mkdtemp(folder) && chdir(folder) == 0);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

int main(int argc, char **argv)
{
    (void)argc;
    if (!mkdtemp(scratch)) {
        perror(scratch);
        return EXIT_FAILURE;
    }
    const char *folder_end = strrchr(argv[0], '/');
    Suite *suite = suite_create(folder_end ? folder_end + 1 : argv[0]);
    TCase *tests = tcase_create("tests");
    tcase_set_timeout(tests, HANG_SECONDS);
    tcase_add_checked_fixture(tests, enter_empty_folder, NULL);
    add_tests(tests);
    suite_add_tcase(suite, tests);

    check_set_max_msg_size(MAX_MESSAGE_LENGTH);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);

    if (!passed) {
        printf("The tests' files are in %s\n", scratch);
        return EXIT_FAILURE;
    }
    return nftw(scratch, remove_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0 ? EXIT_SUCCESS
                                                                                    : EXIT_FAILURE;
}
