/*
 * All that a shortcut reads of an object that it binds. It is small enough to be copied into a context's
 * cache and slots, so that binding another texture or mesh does not wait for its record to come from memory.
 */
#ifndef LAYER_STATE_BINDABLE_H
#define LAYER_STATE_BINDABLE_H

#include "layer/platform/language.h"
#include "layer/state/records.h"

/* All zeros stand for NULL. */
struct dc_bindable {
    struct dc_record *record;
    uint64_t abilities; /* Of a view, as in its summary. Of a resource, its bind flags. */
    uint32_t size;      /* Of a view, as in its summary. Of a buffer, in bytes. */
    uint8_t kind;       /* An enum dc_record_kind. */
    bool has_hazard_bit;
    uint8_t hazard_bit_number;
};

/* `record` may be NULL. */
static inline struct dc_bindable dc_bindable_of(struct dc_record *record)
{
    struct dc_bindable bindable = {.record = record};
    if (!record)
        return bindable;
    bindable.kind = (uint8_t)record->kind;
    if (record->kind == DC_RECORD_RESOURCE) {
        bindable.abilities = ((const struct dc_resource_record *)record)->facts.bind_flags;
        bindable.size = ((const struct dc_resource_record *)record)->facts.width;
    } else if (dc_is_view_kind(record->kind)) {
        bindable.abilities = ((const struct dc_view_record *)record)->summary.abilities;
        bindable.size = ((const struct dc_view_record *)record)->summary.size;
    }
    bindable.has_hazard_bit = record->hazard_bit != 0;
    bindable.hazard_bit_number = record->hazard_bit ? (uint8_t)dc_lowest_bit(record->hazard_bit) : 0;
    return bindable;
}

static ALWAYS_INLINE bool dc_has_hazard_bit_among(const struct dc_bindable *bindable, uint64_t hazard_bits)
{
    return bindable->has_hazard_bit && (hazard_bits >> bindable->hazard_bit_number & 1);
}

#endif
