/*
 * The slots that Windows has emptied for a hazard or in Present, and that another driver may have left full.
 * They stay with a context state while another state is in use.
 */
#ifndef LAYER_STATE_UNBOUND_SLOTS_H
#define LAYER_STATE_UNBOUND_SLOTS_H

#include "layer/state/pipeline.h"

/* Replaces those of `state`. It keeps none if memory runs out. */
void dc_save_unbound_slots(struct dc_pipeline *pipeline, struct dc_context_state_record *state);

/* Moves them back to a pipeline that has been read from the driver. A slot with another object stays as it
 * is. */
void dc_restore_unbound_slots(struct dc_pipeline *pipeline, struct dc_context_state_record *state);

#endif
