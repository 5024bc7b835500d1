/* The baselines in expected/drivers hold for one version of Wine. */
#ifndef LAYER_TESTS_HARNESS_BASELINES_H
#define LAYER_TESTS_HARNESS_BASELINES_H

#include "layer/tests/harness/harness.h"

#define BASELINE(driver) " --baseline '" SOURCE_DIR "/expected/drivers/" driver "'"

/* For a run of the whole suite with its baselines. With another Wine it need only have run, and says so. */
void assert_run_matches_baseline(const char *driver, struct command_result run);

#endif
