/* The file that D3DCONFORM_SUPPRESS names, as the layer uses it. It is constant once it is loaded. */
#ifndef LAYER_OUTPUT_SUPPRESSION_FILE_H
#define LAYER_OUTPUT_SUPPRESSION_FILE_H

#include "layer/output/log_sink.h"
#include "layer/output/suppressions.h"

/* Starts as {0}. */
struct dc_suppression_file {
    char *path; /* As the user gave it. NULL if the variable is not set. */
    struct dc_suppressions lines;
    bool tests_events; /* Some line does. */
};

typedef void (*dc_problem_handler)(void *listener, const char *message);

/* Keeps the good lines, and reports the others. */
void dc_suppression_file_load(struct dc_suppression_file *file, dc_problem_handler report_problem,
                              void *listener);
void dc_suppression_file_free(struct dc_suppression_file *file);

/* Copies the lines to the JSON log, so that check-log can apply those that the layer cannot. */
void dc_suppression_file_log(const struct dc_suppression_file *file, struct dc_log_sink *sink);

/* The first line that suppresses the finding, or NULL. */
const struct dc_suppression *dc_find_suppression(const struct dc_suppression_file *file,
                                                 const struct dc_report *report);

#endif
