/* What a divergence means for an application that runs on the driver. */
#ifndef RUNNER_JUDGE_IMPACT_H
#define RUNNER_JUDGE_IMPACT_H

#include <stdbool.h>

/* From IMPACT_CRASH on, the gravest first. */
enum impact {
    IMPACT_NONE,    /* Nothing diverged, or the result is from release 0.1.0. */
    IMPACT_CRASH,   /* The driver crashes, hangs or loses the device. */
    IMPACT_PIXELS,  /* Valid calls leave wrong contents in a resource. */
    IMPACT_ANSWER,  /* A result, capability or description is wrong. */
    IMPACT_MISSING, /* A required feature is absent. */
    IMPACT_LENIENT, /* An invalid call is accepted. */
    IMPACT_COUNT
};

/* Indexed by impact, and ends with NULL. */
extern const char *const impact_names[];

/* A heading, such as "Wrong pixels". */
const char *impact_title(enum impact impact);

/* In any letter case. IMPACT_NONE if there is none of that name. */
enum impact impact_named(const char *name);

/* Orders the gravest first, and IMPACT_NONE last. */
int compare_impacts(enum impact a, enum impact b);

enum impact graver_impact(enum impact a, enum impact b);

/* False if either is IMPACT_NONE. */
bool impact_has_worsened(enum impact before, enum impact after);

#endif
