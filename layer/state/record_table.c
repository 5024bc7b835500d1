#include "layer/state/record_table.h"

#include "layer/platform/last_error.h"
#include "layer/platform/system.h"
#include "layer/state/pipeline.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_TABLE_SIZE = 256,
    /* A sweep reads every slot of every pipeline, so it waits until it can free this many for each. */
    SWEEP_BATCH = 256,
    RECORDS_PER_BLOCK = 32,
};

static struct dc_table_entry first_entries[FIRST_TABLE_SIZE];
static struct dc_record_table first_table = {.mask = FIRST_TABLE_SIZE - 1, .entries = first_entries};
_Atomic(struct dc_record_table *) dc_record_table = &first_table;

/* It is odd while entries move, and so tells a search without the lock whether it can trust a miss. */
static atomic_uint move_count;

/* It guards changes to the table, and everything below. No driver's code runs under it. */
static dc_lock lock = DC_UNLOCKED;
static size_t live_count;
static uint64_t last_serial;
static unsigned held_counts[DC_UNLIMITED]; /* Of all devices, since one may end before its last children. */

static struct dc_pipeline *pipelines;
static size_t pipeline_count;

/* Records whose objects are destroyed, and which a slot or a hold may still refer to. */
static struct dc_record *retired;
static size_t retired_count, kept_count;
static unsigned sweep_number;

/* Taking one of these is much faster than the heap of Windows, so they come in blocks and are never freed. */
static struct dc_record *spare[DC_RECORD_KIND_COUNT];

static size_t record_size(enum dc_record_kind kind)
{
    if (dc_is_view_kind(kind))
        return sizeof(struct dc_view_record);
    switch (kind) {
    case DC_RECORD_RESOURCE:
        return sizeof(struct dc_resource_record);
    case DC_RECORD_SAMPLER:
        return sizeof(struct dc_sampler_record);
    case DC_RECORD_BLEND_STATE:
        return sizeof(struct dc_blend_record);
    case DC_RECORD_DEPTH_STENCIL_STATE:
        return sizeof(struct dc_depth_stencil_record);
    case DC_RECORD_RASTERIZER_STATE:
        return sizeof(struct dc_rasterizer_record);
    case DC_RECORD_INPUT_LAYOUT:
        return sizeof(struct dc_layout_record);
    case DC_RECORD_SHADER:
        return sizeof(struct dc_shader_record);
    case DC_RECORD_QUERY:
        return sizeof(struct dc_query_record);
    case DC_RECORD_COMMAND_LIST:
        return sizeof(struct dc_command_list_record);
    case DC_RECORD_CONTEXT_STATE:
        return sizeof(struct dc_context_state_record);
    default:
        return sizeof(struct dc_record);
    }
}

/* The key is taken away first, so that dc_peek_record never pairs it with another object's record. */
static void write_entry(struct dc_table_entry *entry, struct dc_record *record)
{
    atomic_store_explicit(&entry->object, NULL, memory_order_release);
    atomic_store_explicit(&entry->record, record, memory_order_release);
    if (record)
        atomic_store_explicit(&entry->object, record->object, memory_order_release);
}

/* The index of the object's entry, or of the empty one where it would go. */
static inline size_t place_of(const struct dc_record_table *table, const void *object)
{
    size_t i = dc_table_hash(object) & table->mask;
    while (table->entries[i].object && table->entries[i].object != object)
        i = (i + 1) & table->mask;
    return i;
}

/* The heap may change the program's last error. Saving that costs as much as the rest of a new record. */
RARELY_CALLED static NEVER_INLINE void *allocate(size_t size)
{
    const struct dc_last_error saved = dc_save_last_error();
    void *block = calloc(1, size);
    dc_restore_last_error(saved);
    return block;
}

RARELY_CALLED static NEVER_INLINE void free_keeping_last_error(void *block)
{
    const struct dc_last_error saved = dc_save_last_error();
    free(block);
    dc_restore_last_error(saved);
}

static void deallocate(void *block)
{
    if (block)
        free_keeping_last_error(block);
}

RARELY_CALLED static NEVER_INLINE bool grow_table(void)
{
    struct dc_record_table *old = dc_record_table;
    const size_t size = 2 * (old->mask + 1);
    struct dc_record_table *table = allocate(sizeof(*table) + size * sizeof(*table->entries));
    if (!table)
        return false;
    *table = (struct dc_record_table){size - 1, old, (struct dc_table_entry *)(table + 1)};
    for (size_t i = 0; i <= old->mask; i++)
        if (old->entries[i].object)
            write_entry(&table->entries[place_of(table, old->entries[i].object)], old->entries[i].record);
    dc_record_table = table;
    return true;
}

static void count_move(void)
{
    atomic_store_explicit(&move_count, move_count + 1, memory_order_release);
}

/* Later entries move back into the gap, so that searches stay short however many objects come and go. */
static void remove_entry(const void *object)
{
    const struct dc_record_table *table = dc_record_table;
    size_t gap = place_of(table, object);
    count_move();
    for (size_t i = (gap + 1) & table->mask; table->entries[i].object; i = (i + 1) & table->mask) {
        const size_t distance_from_home = (i - dc_table_hash(table->entries[i].object)) & table->mask;
        if (distance_from_home >= ((i - gap) & table->mask)) {
            write_entry(&table->entries[gap], table->entries[i].record);
            gap = i;
        }
    }
    write_entry(&table->entries[gap], NULL);
    count_move();
    live_count--;
}

static void make_spare(struct dc_record *record, enum dc_record_kind kind)
{
    record->next = spare[kind];
    spare[kind] = record;
}

static void recycle(struct dc_record *record)
{
    if (dc_is_view_kind(record->kind))
        ((struct dc_view_record *)record)->resource->base.holds--;
    else if (record->kind == DC_RECORD_SHADER)
        deallocate(((struct dc_shader_record *)record)->summary);
    else if (record->kind == DC_RECORD_INPUT_LAYOUT)
        deallocate(((struct dc_layout_record *)record)->summary);
    else if (record->kind == DC_RECORD_RESOURCE)
        deallocate(((struct dc_resource_record *)record)->is_mapped);
    else if (record->kind == DC_RECORD_COMMAND_LIST)
        deallocate(((struct dc_command_list_record *)record)->uses);
    else if (record->kind == DC_RECORD_CONTEXT_STATE)
        deallocate(((struct dc_context_state_record *)record)->unbound_slots);
    make_spare(record, record->kind);
}

/*
 * A slot still has a retired record if the object was unbound without the layer's knowledge. Only the record
 * of a live object is ever put in a slot, so one that is in no slot now will never be read again.
 */
static NEVER_INLINE void sweep(void)
{
    sweep_number++;
    for (const struct dc_pipeline *pipeline = pipelines; pipeline; pipeline = pipeline->next) {
        for (size_t i = 0; i < DC_SLOT_COUNT; i++) {
            struct dc_record *record = pipeline->slots[i];
            if (record)
                record->last_sweep = sweep_number;
        }
    }
    for (struct dc_record **link = &retired; *link;) {
        struct dc_record *record = *link;
        if (record->holds || record->last_sweep == sweep_number) {
            link = &record->next;
            continue;
        }
        *link = record->next;
        retired_count--;
        recycle(record);
    }
    kept_count = retired_count;
}

/* A driver gives the same state for equal descriptions, so a record may have been counted already. */
static void count_creation(struct dc_record *record)
{
    const enum dc_limited_class limited = dc_limited_class_of(record->kind);
    if (limited == DC_UNLIMITED || record->life.is_counted)
        return;
    atomic_store_explicit(&record->life.held_count, ++held_counts[limited], memory_order_relaxed);
    record->life.is_counted = true;
}

static void mark_released(struct dc_record *record, void *unused)
{
    (void)unused;
    dc_set_held(record, false);
    const enum dc_limited_class limited = dc_limited_class_of(record->kind);
    if (limited != DC_UNLIMITED && record->life.is_counted)
        held_counts[limited]--;
    record->life.is_counted = false;
}

static void retire(struct dc_record *record)
{
    remove_entry(record->object);
    mark_released(record, NULL);
    deallocate(record->life.name); /* Only the names of live objects are read. */
    record->life.name = NULL;
    if (!record->was_used && !record->holds) {
        recycle(record);
        return;
    }
    for (struct dc_pipeline *pipeline = pipelines; pipeline; pipeline = pipeline->next)
        dc_uncache_record(&pipeline->recent, record);
    record->next = retired;
    retired = record;
    if (++retired_count > kept_count + SWEEP_BATCH * pipeline_count)
        sweep();
}

KEPT_TOGETHER FLATTENED void dc_retire_record(struct dc_record *record)
{
    dc_acquire(&lock);
    retire(record);
    dc_unlock(&lock);
}

static void retire_destroyed(struct dc_destroy_notifier *notifier)
{
    dc_retire_record((struct dc_record *)((char *)notifier - offsetof(struct dc_record, notifier)));
}

bool dc_watch_record(struct dc_record *record)
{
    unsigned char state = DC_UNWATCHED;
    if (!atomic_compare_exchange_strong(&record->watch_state, &state, DC_BEING_WATCHED))
        return true;
    const struct dc_last_error saved = dc_save_last_error();
    record->notifier.notify = retire_destroyed;
    /* With a key for each record, two pointers to one object cannot displace each other's notifier. */
    const bool is_watched =
        dc_notify_on_destroy(&record->notifier, record, record->object, DC_ID3D11DEVICECHILD);
    dc_restore_last_error(saved);
    record->watch_state = DC_WATCHED;
    if (!is_watched)
        dc_retire_record(record);
    return is_watched;
}

struct dc_record *dc_search_for_record(const void *object)
{
    const unsigned earlier_count = move_count;
    struct dc_record *record = dc_peek_record(object);
    if (record || (earlier_count % 2 == 0 && earlier_count == move_count))
        return record;
    dc_acquire(&lock);
    record = dc_peek_record(object);
    dc_unlock(&lock);
    return record;
}

RARELY_CALLED static NEVER_INLINE void add_spares(enum dc_record_kind kind)
{
    const size_t size = record_size(kind);
    char *block = allocate(RECORDS_PER_BLOCK * size);
    for (size_t i = RECORDS_PER_BLOCK; block && i > 0; i--)
        make_spare((struct dc_record *)(block + (i - 1) * size), kind);
}

/* NULL if out of memory. The common kinds have copies of a fixed size, which need no call. */
static struct dc_record *copy_draft(const union dc_any_record *draft)
{
    const enum dc_record_kind kind = draft->base.kind;
    if (!spare[kind])
        add_spares(kind);
    struct dc_record *record = spare[kind];
    if (!record)
        return NULL;
    spare[kind] = record->next;
    if (dc_is_view_kind(kind))
        memcpy(record, draft, sizeof(draft->view));
    else if (kind == DC_RECORD_RESOURCE)
        memcpy(record, draft, sizeof(draft->resource));
    else
        memcpy(record, draft, record_size(kind));
    return record;
}

static struct dc_record *insert(const union dc_any_record *draft)
{
    const bool has_room = 2 * live_count <= dc_record_table->mask || grow_table();
    struct dc_record *record = has_room ? copy_draft(draft) : NULL;
    if (!record)
        return NULL;
    record->serial = ++last_serial;
    if (dc_is_view_kind(record->kind)) {
        record->hazard_bit = draft->view.resource->base.hazard_bit;
        draft->view.resource->base.holds++;
    }
    /* The hash keeps regular patterns of creation from giving many resources the same bit. */
    if (record->kind == DC_RECORD_RESOURCE && (draft->resource.facts.bind_flags & DC_OUTPUT_BIND_FLAGS))
        record->hazard_bit = UINT64_C(1) << dc_hash_to_bits(record->serial, 6);
    const struct dc_record_table *table = dc_record_table;
    write_entry(&table->entries[place_of(table, record->object)], record);
    live_count++;
    return record;
}

KEPT_TOGETHER FLATTENED struct dc_record *dc_add_record(const union dc_any_record *draft)
{
    dc_acquire(&lock);
    struct dc_record *record = dc_peek_record(draft->base.object);
    /* A new object has the address, so the old one's Release was missed. An overlay can remove a hook. */
    if (record && draft->base.was_created && record->watch_state == DC_UNWATCHED &&
        dc_is_resource_or_view(record->kind)) {
        retire(record);
        record = NULL;
    }
    if (!record)
        record = insert(draft);
    if (record && draft->base.was_created)
        count_creation(record);
    dc_unlock(&lock);
    return record;
}

void dc_hold_record(struct dc_record *record)
{
    dc_acquire(&lock);
    record->holds++;
    dc_unlock(&lock);
}

struct dc_record *dc_hold_if_alive(const void *object, uint64_t serial)
{
    dc_acquire(&lock);
    struct dc_record *record = dc_peek_record(object);
    const bool is_alive = record && record->serial == serial;
    if (is_alive)
        record->holds++;
    dc_unlock(&lock);
    return is_alive ? record : NULL;
}

void dc_change_record(const void *object, void (*change)(struct dc_record *record, void *user), void *user)
{
    dc_acquire(&lock);
    struct dc_record *record = dc_peek_record(object);
    if (record)
        change(record, user);
    dc_unlock(&lock);
}

FLATTENED void dc_note_last_release(const void *object)
{
    dc_change_record(object, mark_released, NULL);
}

void dc_drop_record(struct dc_record *record)
{
    dc_acquire(&lock);
    record->holds--;
    dc_unlock(&lock);
}

bool dc_visit_records(const struct dc_d3d11_device *device, bool at_exit,
                      void (*visit)(struct dc_record *record, void *user), void *user)
{
    if (!at_exit)
        dc_acquire(&lock);
    else if (!dc_acquire_at_exit(&lock))
        return false;
    const struct dc_record_table *table = dc_record_table;
    for (size_t i = 0; i <= table->mask; i++) {
        struct dc_record *record = table->entries[i].record;
        if (record && record->device == device)
            visit(record, user);
    }
    dc_unlock(&lock);
    return true;
}

void dc_register_pipeline(struct dc_pipeline *pipeline)
{
    dc_acquire(&lock);
    pipeline->next = pipelines;
    pipelines = pipeline;
    pipeline_count++;
    dc_unlock(&lock);
}

void dc_unregister_pipeline(struct dc_pipeline *pipeline)
{
    dc_acquire(&lock);
    struct dc_pipeline **link = &pipelines;
    while (*link && *link != pipeline)
        link = &(*link)->next;
    if (*link) {
        *link = pipeline->next;
        pipeline_count--;
    }
    dc_unlock(&lock);
    dc_free_record_cache(&pipeline->recent);
}
