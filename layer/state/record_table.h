/*
 * Finds the record of an object from its pointer, and frees records. The process has one table, since some
 * drivers destroy a device before its last children.
 *
 * The record of a watched object leaves the table when the driver destroys that, which is later than the
 * application's last Release if the object is bound. Its memory stays valid while a pipeline's slot or a hold
 * refers to it.
 */
#ifndef LAYER_STATE_RECORD_TABLE_H
#define LAYER_STATE_RECORD_TABLE_H

#include "layer/platform/hash.h"
#include "layer/state/records.h"

struct dc_pipeline;

/* An open-addressed hash table, at most half full. It is here only so that the search can be inline. */
struct dc_record_table {
    size_t mask;
    struct dc_record_table *previous; /* Kept, because a thread may still be searching it. */
    struct dc_table_entry {
        _Atomic(const void *) object;
        _Atomic(struct dc_record *) record;
    } * entries;
};

extern _Atomic(struct dc_record_table *) dc_record_table;

static inline size_t dc_table_hash(const void *object)
{
    return dc_hash_pointer(object, 32);
}

/*
 * The record of a live object, without a lock or a COM call. `object` must not be NULL. It can miss a record
 * that another thread is moving, so NULL means only that dc_find_record or dc_track must be asked.
 */
static ALWAYS_INLINE struct dc_record *dc_peek_record(const void *object)
{
    const struct dc_record_table *table = dc_record_table;
    for (size_t i = dc_table_hash(object);; i++) {
        const struct dc_table_entry *entry = &table->entries[i & table->mask];
        const void *key = entry->object;
        if (key == object) {
            struct dc_record *record = entry->record;
            return entry->object == object ? record : NULL;
        }
        if (!key)
            return NULL;
    }
}

/* The part of dc_find_record that makes sure of a miss. It takes the lock only if records move meanwhile. */
struct dc_record *dc_search_for_record(const void *object);

/* NULL if `object` is NULL or has no record. */
static inline struct dc_record *dc_find_record(const void *object)
{
    struct dc_record *record = object ? dc_peek_record(object) : NULL;
    return record || !object ? record : dc_search_for_record(object);
}

/* Sets only the draft's struct dc_record. The caller fills in the rest, and then adds it. */
static inline void dc_draft_record(union dc_any_record *draft, enum dc_record_kind kind, void *object,
                                   const struct dc_d3d11_device *device)
{
    const struct dc_record_table *table = dc_record_table;
    PREFETCH(&table->entries[dc_table_hash(object) & table->mask]); /* For dc_add_record. */
    struct dc_record *record = &draft->base;
    record->object = object;
    record->device = device;
    record->hazard_bit = 0;
    record->kind = kind;
    record->was_created = false;
    atomic_init(&record->was_used, false);
    atomic_init(&record->watch_state, DC_UNWATCHED);
    record->life = (struct dc_life){0};
    record->holds = record->last_sweep = 0;
}

/*
 * Puts a numbered copy of `draft` in the table. If the object has a record already, that one is returned in
 * its place. NULL if out of memory. The caller must see to it that the record is later watched or retired.
 */
struct dc_record *dc_add_record(const union dc_any_record *draft);

/*
 * Has the object retire its record when it is destroyed, unless another call has done so or is at it. The
 * object must stay alive during the call. If it will not keep private data, the record is retired at once and
 * the result is false.
 */
bool dc_watch_record(struct dc_record *record);

/* Takes a record that is not watched out of the table. */
void dc_retire_record(struct dc_record *record);

/* Keeps the memory of a record valid outside a pipeline's slots. These take the lock. */
void dc_hold_record(struct dc_record *record);
void dc_drop_record(struct dc_record *record);

/* For an object that may have been destroyed: its record with a hold, or NULL. */
struct dc_record *dc_hold_if_alive(const void *object, uint64_t serial);

/* The program no longer holds the object, which may be gone. */
void dc_note_last_release(const void *object);

/* Calls `change` under the lock, if the object has a record. The object itself may be gone. */
void dc_change_record(const void *object, void (*change)(struct dc_record *record, void *user), void *user);

/*
 * Calls `visit` with each record of a live object of `device`, in no order. It runs under the lock, so it
 * must not call the driver or this file, but it may add 1 to `holds`. With `at_exit`, it gives up and returns
 * false if a thread that has been ended held the lock.
 */
bool dc_visit_records(const struct dc_d3d11_device *device, bool at_exit,
                      void (*visit)(struct dc_record *record, void *user), void *user);

/* The slots of a registered pipeline keep the memory of their records valid. */
void dc_register_pipeline(struct dc_pipeline *pipeline);
void dc_unregister_pipeline(struct dc_pipeline *pipeline);

#endif
