/* The result of one case. A worker sends it as JSON, and results.json stores it in the same form. */
#ifndef RUNNER_JUDGE_RESULT_H
#define RUNNER_JUDGE_RESULT_H

#include "layer/rules/catalogue.h"
#include "runner/base/shape.h"
#include "runner/judge/impact.h"
#include "runner/judge/status.h"

#include <cjson/cJSON.h>

/* Which of a step's two expectations was not met. */
enum side {
    SIDE_DEVICE,
    SIDE_LAYER,
    SIDE_CASE /* Neither: the step could not be carried out as written. */
};

/* All strings are owned. */
struct divergence {
    enum side side;
    bool only_warns;
    enum impact impact;
    unsigned step; /* From 1. */
    char *call;
    char *rule;
    enum dc_basis basis;
    char *cause; /* Free of values that vary with the matrix, so that reports can group by it. */
    char *expected;
    char *actual;
    cJSON *evidence; /* See evidence.h. May be NULL. */
    cJSON *dump;     /* The names of its files in the --dump folder. May be NULL. */
};

/* The note of a result whose files could not be written there. */
#define DUMP_ERROR_NOTE "dump error"

struct case_result {
    enum status outcome; /* What happened: up to STATUS_MISSING. */
    enum status status;  /* What is reported: see verdict.h. */
    char *reason;        /* One line, for a skip, crash, timeout or flake. May be NULL. */
    char *output;        /* What the driver printed during the case. May be NULL. */
    cJSON *backtrace;    /* Of a crash: a string for each frame, innermost first. May be NULL. */
    cJSON *outcomes;     /* With --repeat: {"Pass": 9, "Fail": 1}. May be NULL. */
    bool no_device;      /* The driver lacks the API or the feature level of the case. */
    bool offers_more;    /* A Skip because the case is for drivers without a capability that this one has. */
    double seconds;
    double driver_seconds; /* The part of `seconds` spent inside Direct3D calls. */
    cJSON *notes;          /* What was measured and not judged: {"filter": "bilinear"}. May be NULL. */
    struct divergence *divergences;
    size_t divergence_count;
};

extern const struct shape result_shape;

cJSON *result_to_json(const struct case_result *result);
/* Leaves nothing to free on failure. */
bool result_from_json(const cJSON *json, struct case_result *result, struct error *error);
void result_free(struct case_result *result);

/* Removes the divergences from `first` to before `end`, and leaves the outcome as it is. */
void result_remove_divergences(struct case_result *result, size_t first, size_t end);

/* As much of the end of `output` as suits a terminal. NULL if there is no output. */
const char *result_last_output(const struct case_result *result);

/* False for Missing, and for a case that had no device or that a skip list held back. */
bool result_was_executed(const struct case_result *result);

bool result_was_skip_listed(const struct case_result *result);

/* False for Skip and Missing, which say nothing of whether the driver is right. */
bool result_was_judged(const struct case_result *result);

/* The gravest impact of what decided the outcome. A failure's warnings do not count. */
enum impact result_impact(const struct case_result *result);

/* The status as results.csv has it: an improvement also names the outcome. */
const char *result_status_text(const struct case_result *result);

const char *side_name(enum side side);

#endif
