/* The lines with which a device's log ends: what was held back, what was suppressed, and the totals. */
#ifndef LAYER_OUTPUT_SUMMARY_H
#define LAYER_OUTPUT_SUMMARY_H

#include "layer/output/log_sink.h"
#include "layer/output/suppression_file.h"
#include "layer/output/tally.h"

/* `tallies` is NULL if nothing was found. The caller does the locking. */
void dc_write_summary(struct dc_log_sink *sink, struct dc_tallies *tallies,
                      const struct dc_suppression_file *file);

#endif
