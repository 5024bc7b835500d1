#ifndef RUNNER_TESTS_MESSAGE_IDS_RECORD_H
#define RUNNER_TESTS_MESSAGE_IDS_RECORD_H

#include "layer/output/message_ids.h"
#include "layer/rules/catalogue.h"

#include <stdio.h>

/* Writes one line that tells the row from all others. */
void print_row(FILE *file, const struct dc_message_id *row);

#endif
