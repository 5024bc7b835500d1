/* The mistakes with Set calls, queries and contexts that no case makes. */
#ifndef RUNNER_TESTS_MESSAGE_IDS_BINDING_CALLS_H
#define RUNNER_TESTS_MESSAGE_IDS_BINDING_CALLS_H

#include "d3dconform.h"

/* It creates mock devices of its own, with these options. */
void make_binding_mistakes(const struct d3dconform_options *options);

#endif
