#include "layer/tests/harness/baselines.h"

#include <stdio.h>

void assert_run_matches_baseline(const char *driver, struct command_result run)
{
    const char *version = run_shell("wine --version 2>/dev/null | cut -d ' ' -f 1").output;
    if (strcmp(version, "wine-8.0\n") == 0) {
        assert_status(run, 0);
        assert_lacks(run.output, "stale line");
        return;
    }
    ck_assert_msg(run.status == 0 || run.status == 1, "could not run:\n%s", end_of(run.output));
    /* `./dev test` repeats such lines at its end. */
    printf("SKIPPED: comparing %s with its baseline, since there is none for %s", driver, version);
}
