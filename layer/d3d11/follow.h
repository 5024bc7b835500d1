/*
 * Follows an object's last Release and its debug name, by hooking its methods. Its record then says
 * both without a call to the object, which another thread may be destroying, or whose driver may be gone at
 * exit.
 *
 * The hooks also watch a resource or view whose creation left that out, or end its record. See
 * docs/state-tracking.md.
 */
#ifndef LAYER_D3D11_FOLLOW_H
#define LAYER_D3D11_FOLLOW_H

#include "layer/hook/call.h"
#include "layer/state/records.h"

/*
 * Hooks the vtable of the record's object, and returns whether the hooks can be left to watch it. If hooking
 * fails, the object counts as held until the driver destroys it.
 */
bool dc_follow_class(const struct dc_record *record);

/* For an object that `call` has just given to the program. It also checks the device's limits on objects. */
void dc_follow_creation(struct dc_call *call, struct dc_record *record);

/* For an object that a getter has given with a reference. It may be NULL, or have no record. */
void dc_follow_reference(const void *object);
void dc_follow_held_record(struct dc_record *record);

/* The arguments of a SetPrivateData that succeeded. */
void dc_follow_private_data(const void *object, const GUID *key, UINT size, const void *data);

#endif
