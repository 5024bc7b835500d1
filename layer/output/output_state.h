/* What output.c and logging.c share. */
#ifndef LAYER_OUTPUT_OUTPUT_STATE_H
#define LAYER_OUTPUT_OUTPUT_STATE_H

#include "layer/output/log_sink.h"
#include "layer/output/settings.h"
#include "layer/output/suppression_file.h"
#include "layer/output/tally.h"

struct dc_output {
    /* Constant after opening. */
    struct dc_settings settings;
    struct dc_suppression_file suppressions;

    /* These change only under dc_output_lock. */
    struct dc_output *next; /* In the list of outputs whose summary is still to be written. */
    unsigned long process;  /* A forked child inherits the list, but must not write the summary. */
    struct dc_log_sink sink;
    _Atomic(struct dc_tallies *) tallies; /* NULL until the first finding. */
};

/* All outputs share this lock, since they share stderr. */
extern dc_lock dc_output_lock;

#endif
