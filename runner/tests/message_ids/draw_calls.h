/* The mistakes that a draw can see only after a lenient device has accepted an invalid call. */
#ifndef RUNNER_TESTS_MESSAGE_IDS_DRAW_CALLS_H
#define RUNNER_TESTS_MESSAGE_IDS_DRAW_CALLS_H

/* It uses the built-in device in report mode, which cases cannot. */
void make_draw_mistakes(void);

#endif
