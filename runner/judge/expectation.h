/* Compares what any step may expect, an HRESULT and the layer's findings, with what came. */
#ifndef RUNNER_JUDGE_EXPECTATION_H
#define RUNNER_JUDGE_EXPECTATION_H

#include "layer/platform/direct3d.h"
#include "runner/load/step.h"

bool hresult_is_expected(const struct step *step, HRESULT result);

/* "E_INVALIDARG", or the number. The caller frees these. */
char *describe_hresult(HRESULT result);
char *describe_expected_hresults(const struct step *step);

/* The rules that the layer raised during one step, each with its first message. Starts as {0}. */
struct raised_findings {
    struct rule_set set;
    char *messages[DC_MAX_FINDINGS];
};

void raised_findings_add(struct raised_findings *raised, const struct d3dconform_finding *finding);
void raised_findings_clear(struct raised_findings *raised);

typedef void (*finding_mismatch_handler)(const struct dc_rule *rule, const char *cause, const char *expected,
                                         const char *actual, void *user);

/* Calls `handle` for each rule that is missing or extra, by the step's nearest alternative. */
void compare_findings(const struct step *step, const struct raised_findings *raised,
                      finding_mismatch_handler handle, void *user);

#endif
