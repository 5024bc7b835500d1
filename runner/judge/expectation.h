/* Compares the HRESULT of a call with what its step expects. */
#ifndef RUNNER_JUDGE_EXPECTATION_H
#define RUNNER_JUDGE_EXPECTATION_H

#include "layer/platform/direct3d.h"
#include "runner/load/step.h"

bool hresult_is_expected(const struct step *step, HRESULT result);

/* "E_INVALIDARG", or the number. The caller frees these. */
char *describe_hresult(HRESULT result);
char *describe_expected_hresults(const struct step *step);

#endif
