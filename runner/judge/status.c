#include "runner/judge/status.h"

#include "layer/platform/language.h"
#include "runner/base/names.h"

const char *const status_names[STATUS_COUNT + 1] = {
    [STATUS_PASS] = "Pass",
    [STATUS_SKIP] = "Skip",
    [STATUS_WARN] = "Warn",
    [STATUS_FAIL] = "Fail",
    [STATUS_CRASH] = "Crash",
    [STATUS_TIMED_OUT] = "Timeout",
    [STATUS_MISSING] = "Missing",
    [STATUS_EXPECTED_FAIL] = "ExpectedFail",
    [STATUS_FLAKE] = "Flake",
    [STATUS_KNOWN_FLAKE] = "KnownFlake",
    [STATUS_UNEXPECTED_IMPROVEMENT] = "UnexpectedImprovement",
};

static const char *const improvement_names[] = {
    [STATUS_PASS] = "UnexpectedImprovement(Pass)",
    [STATUS_SKIP] = "UnexpectedImprovement(Skip)",
    [STATUS_WARN] = "UnexpectedImprovement(Warn)",
    [STATUS_FAIL] = "UnexpectedImprovement(Fail)",
};

bool status_is_bad(enum status status)
{
    static const bool bad[STATUS_COUNT] = {
        [STATUS_FAIL] = true,    [STATUS_CRASH] = true, [STATUS_TIMED_OUT] = true,
        [STATUS_MISSING] = true, [STATUS_FLAKE] = true, [STATUS_UNEXPECTED_IMPROVEMENT] = true,
    };
    return bad[status];
}

const char *improvement_name(enum status outcome)
{
    return outcome < COUNT_OF(improvement_names) ? improvement_names[outcome]
                                                 : status_names[STATUS_UNEXPECTED_IMPROVEMENT];
}

bool status_from_name(const char *name, enum status *status)
{
    for (enum status each = 0; each < STATUS_COUNT; each++) {
        const bool is_plain = same_name(name, status_names[each]);
        if (is_plain || same_name(name, improvement_name(each))) {
            *status = is_plain ? each : STATUS_UNEXPECTED_IMPROVEMENT;
            return true;
        }
    }
    return false;
}
