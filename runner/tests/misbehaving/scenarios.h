/* What the native and the Wine tests both ask of a run on the misbehaving driver. */
#ifndef RUNNER_TESTS_MISBEHAVING_SCENARIOS_H
#define RUNNER_TESTS_MISBEHAVING_SCENARIOS_H

#include "layer/tests/harness/harness.h"
#include "runner/base/text.h"
#include "runner/tests/misbehaving/misbehaviour.h"

#include <stdio.h>
#include <stdlib.h>

struct planned_case {
    enum misbehaviour how;
    const char *status;
    const char *feature_level; /* NULL for 11_0. */
};

/* Writes cases.json, with the cases t.00, t.01 and so on. Each misbehaves in its second step. */
static inline void write_cases(const struct planned_case *plan, size_t count)
{
    static const char step[] = "{\"call\": \"CreateTexture2D\", \"desc\": {\"Width\": %d, \"Height\": 1, "
                               "\"MipLevels\": 1, \"Format\": \"R8G8B8A8_UNORM\", "
                               "\"BindFlags\": [\"SHADER_RESOURCE\"]}}%s";
    struct text json = {0};
    for (size_t i = 0; i < count; i++) {
        text_format(
            &json,
            "%s{\"name\": \"t.%02zu\", \"about\": \"A test.\", \"device\": {\"level\": \"%s\"}, \"steps\": [",
            i ? ",\n" : "[", i, plan[i].feature_level ? plan[i].feature_level : "11_0");
        text_format(&json, step, BEHAVES, ", ");
        text_format(&json, step, plan[i].how, "]}");
    }
    write_test_file("cases.json", "%s]", json.chars);
    free(json.chars);
}

static inline void assert_statuses(const struct planned_case *plan, size_t count)
{
    const char *results = read_test_file("results/results.csv");
    for (size_t i = 0; i < count; i++) {
        char line[64];
        snprintf(line, sizeof(line), "t.%02zu,%s,", i, plan[i].status);
        assert_contains(results, line);
    }
}

/* A crash, a hang, a lost device and the rest, each between cases that must not notice. */
static const struct planned_case every_disaster[] = {
    {.how = BEHAVES, .status = "Pass"},  {.how = CRASHES, .status = "Crash"},
    {.how = BEHAVES, .status = "Pass"},  {.how = HANGS, .status = "Timeout"},
    {.how = CHATTERS, .status = "Pass"}, {.how = LOSES_DEVICE, .status = "Crash"},
    {.how = BEHAVES, .status = "Pass"},  {.how = ABORTS, .status = "Crash"},
    {.how = BEHAVES, .status = "Pass"},
};

/* The run keeps all its files and processes in the folder "run", so that what it leaves can be found. */
#define IN_RUN_FOLDER "mkdir -p run/tmp; cd run; export TMPDIR=$PWD/tmp; "
/* Wine's processes work elsewhere, but each knows its prefix. */
#define PROCESSES_IN_RUN_FOLDER                                                                              \
    "find /proc/[0-9]*/cwd -maxdepth 0 -lname \"$(pwd -P)/run*\" 2>/dev/null; "                              \
    "grep -lsF \"WINEPREFIX=$(pwd -P)/run/\" /proc/[0-9]*/environ"

static const struct planned_case until_a_hang[] = {
    {.how = BEHAVES, .status = "Pass"},
    {.how = HANGS, .status = "Missing"},
    {.how = BEHAVES, .status = "Missing"},
};

/* Sends the signal, once the driver hangs, to the run's whole process group, as a terminal does. */
static inline struct command_result signal_a_hung_run(const char *run_command, const char *signal_name)
{
    write_cases(until_a_hang, COUNT_OF(until_a_hang));
    return run_shell(
        "(" IN_RUN_FOLDER "exec setsid %s --cases ../cases.json --out ../results --jobs 1) & "
        "until [ -e run/hanging ] && grep -qs Pass results/*; do kill -0 $! || exit 99; sleep 0.05; done; "
        "kill -s %s -- -$!; wait $!",
        run_command, signal_name);
}

static inline void assert_nothing_left(void)
{
    ck_assert_str_eq(run_shell(PROCESSES_IN_RUN_FOLDER "; ls -A run/tmp").output, "");
}

/* After a kill nobody waits for the clean-up, so the test does. */
static inline void assert_nothing_left_soon(void)
{
    run_shell("for i in $(seq 600); do [ -z \"$(" PROCESSES_IN_RUN_FOLDER ")\" ] && break; sleep 0.05; done");
    assert_nothing_left();
}

#endif
