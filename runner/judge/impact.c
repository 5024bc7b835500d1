#include "runner/judge/impact.h"

#include "runner/base/names.h"

const char *const impact_names[IMPACT_COUNT + 1] = {
    [IMPACT_NONE] = "none",     [IMPACT_CRASH] = "crash",     [IMPACT_PIXELS] = "pixels",
    [IMPACT_ANSWER] = "answer", [IMPACT_MISSING] = "missing", [IMPACT_LENIENT] = "lenient",
};

const char *impact_title(enum impact impact)
{
    static const char *const titles[IMPACT_COUNT] = {
        [IMPACT_NONE] = "No impact recorded",  [IMPACT_CRASH] = "Crashes and hangs",
        [IMPACT_PIXELS] = "Wrong pixels",      [IMPACT_ANSWER] = "Wrong answers",
        [IMPACT_MISSING] = "Missing features", [IMPACT_LENIENT] = "Invalid calls accepted",
    };
    return titles[impact];
}

enum impact impact_named(const char *name)
{
    for (enum impact impact = IMPACT_CRASH; impact < IMPACT_COUNT; impact++)
        if (same_name(name, impact_names[impact]))
            return impact;
    return IMPACT_NONE;
}

int compare_impacts(enum impact a, enum impact b)
{
    return (int)(a ? a : IMPACT_COUNT) - (int)(b ? b : IMPACT_COUNT);
}

enum impact graver_impact(enum impact a, enum impact b)
{
    return compare_impacts(a, b) <= 0 ? a : b;
}

bool impact_has_worsened(enum impact before, enum impact after)
{
    return before != IMPACT_NONE && compare_impacts(after, before) < 0;
}
