#include "layer/d3d11/live_objects.h"

#include "layer/d3d11/object_description.h"
#include "layer/output/info_queue.h"
#include "layer/output/logging.h"
#include "layer/platform/last_error.h"
#include "layer/rules/findings.h"
#include "layer/rules/names.h"
#include "layer/state/record_table.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    /* A program that releases nothing would otherwise end its log with thousands of lines. */
    MAX_LISTED_AT_EXIT = 20
};

enum occasion {
    ON_REQUEST,
    AT_EXIT,
    AS_AT_EXIT /* The findings of AT_EXIT, delivered as those of ON_REQUEST are. */
};

struct listing {
    struct dc_d3d11_device *device;
    enum occasion occasion;
    size_t counts[DC_RECORD_KIND_COUNT], total;
    /* Each of these has a hold. They are fewer than `total` only if memory ran out. */
    struct dc_record **records;
    size_t record_count, capacity;
};

static void collect(struct dc_record *record, void *user)
{
    struct listing *listing = user;
    if (!record->was_created || !record->life.is_held)
        return;
    listing->counts[record->kind]++;
    listing->total++;
    if (listing->record_count == listing->capacity) {
        const size_t capacity = 2 * listing->capacity + 64;
        struct dc_record **records = realloc(listing->records, capacity * sizeof(struct dc_record *));
        if (!records)
            return;
        listing->records = records;
        listing->capacity = capacity;
    }
    record->holds++;
    listing->records[listing->record_count++] = record;
}

static int compare_ages(const void *first, const void *second)
{
    const struct dc_record *a = *(struct dc_record *const *)first, *b = *(struct dc_record *const *)second;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

/* One finding of the list. */
struct entry {
    enum dc_rule_id rule;
    enum dc_method_id creation; /* With the tag, it chooses the message id. */
    const char *tag;
    const void *site;
    struct dc_line message;
    struct dc_reported_object objects[2];
    size_t object_count;
};

/* At exit only the logs get it: the callback's data and the info queue's device may be gone. */
static void deliver(const struct listing *listing, const struct entry *entry)
{
    struct dc_device *device = &listing->device->base;
    struct dc_output *output = device->output;
    if (dc_output_mutes(output, entry->rule))
        return;
    ID3D11InfoQueue *queue = listing->occasion == AT_EXIT ? NULL : device->info_queue;
    const struct dc_finding finding = {.rule = entry->rule, .location = {.parameter = entry->tag}};
    struct dc_report report = {
        .rule = entry->rule,
        .finding = dc_describe_finding(
            &finding, listing->occasion == ON_REQUEST ? "ID3D11Debug::ReportLiveDeviceObjects" : "exit",
            entry->object_count ? entry->objects[0].name : ""),
        .origin = {.stack = {{(uintptr_t)entry->site, dc_module_at((uintptr_t)entry->site)}},
                   .stack_count = entry->site != NULL,
                   .frame = device->frame,
                   .thread = dc_thread_id()},
        .objects = entry->objects,
        .object_count = entry->object_count,
        .is_denied = queue && dc_info_queue_denies_id(queue, entry->rule, entry->creation, &finding.location),
        .is_in_list = true,
    };
    report.finding.message = entry->message.text;
    const enum dc_tally_kind kind =
        dc_output_has_logs(output) ? dc_output_log(output, &report).kind : DC_TALLY_REPORTED;
    if (kind != DC_TALLY_REPORTED || listing->occasion == AT_EXIT)
        return;
    dc_output_call_back(output, &report.finding);
    if (queue)
        dc_info_queue_add_finding(queue, entry->rule, entry->creation, &finding.location, &report.finding,
                                  NULL);
}

struct object_text {
    struct dc_debug_names name;
    char description[DC_DESCRIPTION_SIZE];
};

static void add_object(struct entry *entry, const struct dc_record *record, struct object_text *text)
{
    dc_d3d11_copy_name(record, &text->name);
    dc_d3d11_describe_record(record, text->description);
    entry->objects[entry->object_count++] =
        (struct dc_reported_object){record->object, text->name.text, text->description};
    dc_line_print(&entry->message, "%s", text->description);
    if (text->name.text[0])
        dc_line_print(&entry->message, " \"%s\"", text->name.text);
}

/* Its site is where the object was created. */
static void list_object(const struct listing *listing, const struct dc_record *record)
{
    struct entry entry = {.rule =
                              listing->occasion == ON_REQUEST ? DC_RULE_LIVE_OBJECT : DC_RULE_LIVE_AT_EXIT,
                          .creation = record->life.method,
                          .site = record->life.caller};
    struct object_text object, resource;
    dc_line_print(&entry.message, "Not released: ");
    add_object(&entry, record, &object);
    if (dc_is_view_kind(record->kind)) {
        dc_line_print(&entry.message, " of ");
        add_object(&entry, &dc_resource_of(record)->base, &resource);
    } else if (record->kind == DC_RECORD_RESOURCE) {
        const struct dc_resource_facts *facts = &dc_resource_of(record)->facts;
        dc_line_print(&entry.message, ", %s, BindFlags %s",
                      dc_value_name(&dc_d3d11_usage_constants, facts->usage).text,
                      dc_bind_flag_names(facts->bind_flags).text);
    } else if (record->kind == DC_RECORD_QUERY && !((const struct dc_query_record *)record)->is_counter) {
        const D3D11_QUERY type = ((const struct dc_query_record *)record)->desc.Query;
        dc_line_print(&entry.message, ", %s", dc_value_name(&dc_d3d11_query_constants, type).text);
    }
    dc_line_print(&entry.message, ", from %s", dc_methods[entry.creation].name);
    deliver(listing, &entry);
}

static void summarise(const struct listing *listing, const void *caller)
{
    struct entry entry = {.rule =
                              listing->occasion == ON_REQUEST ? DC_RULE_LIVE_SUMMARY : DC_RULE_LIVE_AT_EXIT,
                          .site = caller};
    dc_line_print(&entry.message, "The device is alive, with %llu object%s that the program has not released",
                  (unsigned long long)listing->total, listing->total == 1 ? "" : "s");
    const char *separator = ": ";
    for (enum dc_record_kind kind = 0; kind < DC_RECORD_KIND_COUNT; kind++) {
        if (!listing->counts[kind])
            continue;
        dc_line_print(&entry.message, "%s%llu %s", separator, (unsigned long long)listing->counts[kind],
                      dc_d3d11_kind_name(kind));
        separator = ", ";
    }
    if (listing->occasion != ON_REQUEST && listing->total > MAX_LISTED_AT_EXIT)
        dc_line_print(&entry.message, "; the oldest %d follow", MAX_LISTED_AT_EXIT);
    deliver(listing, &entry);
}

static void list(struct dc_d3d11_device *device, enum occasion occasion, size_t max_listed,
                 const void *caller)
{
    struct listing listing = {.device = device, .occasion = occasion};
    if (!dc_visit_records(device, occasion == AT_EXIT, collect, &listing))
        return;
    if (listing.records)
        qsort(listing.records, listing.record_count, sizeof(struct dc_record *), compare_ages);
    summarise(&listing, caller);
    for (size_t i = 0; listing.records && i < listing.record_count; i++) {
        if (i < max_listed)
            list_object(&listing, listing.records[i]);
        dc_drop_record(listing.records[i]);
    }
    free(listing.records);
}

void dc_report_live_objects(struct dc_d3d11_device *device, D3D11_RLDO_FLAGS flags, const void *caller)
{
    const struct dc_last_error saved = dc_save_last_error();
    struct entry entry = {.rule = DC_RULE_LIVE_SUMMARY, .tag = "#device", .site = caller};
    ID3D11Device_AddRef(device->driver);
    dc_line_print(
        &entry.message,
        "The device's reference count is %lu. This ID3D11Debug, live objects and swap chains add to it",
        (unsigned long)ID3D11Device_Release(device->driver));
    deliver(&(const struct listing){.device = device}, &entry);
    list(device, ON_REQUEST, flags & D3D11_RLDO_DETAIL ? SIZE_MAX : 0, caller);
    dc_restore_last_error(saved);
}

static dc_lock lock = DC_UNLOCKED;
static struct dc_d3d11_device *live_devices;

static void list_at_exit(struct dc_d3d11_device *device, enum occasion occasion)
{
    if (dc_device_of(device->driver) == &device->base)
        list(device, occasion, MAX_LISTED_AT_EXIT, NULL);
}

/* It holds the lock throughout, so a device that another thread destroys lasts until it has been listed. */
static void report_live_devices(void)
{
    if (!dc_acquire_at_exit(&lock))
        return;
    for (struct dc_d3d11_device *device = live_devices; device; device = device->next_live)
        if (dc_output_has_logs(device->base.output) && dc_output_can_log_at_exit(device->base.output))
            list_at_exit(device, AT_EXIT);
    dc_unlock(&lock);
}

void dc_report_as_at_exit(const ID3D11Device *driver)
{
    dc_acquire(&lock);
    for (struct dc_d3d11_device *device = live_devices; device; device = device->next_live)
        if (device->driver == driver)
            list_at_exit(device, AS_AT_EXIT);
    dc_unlock(&lock);
}

void dc_report_at_exit(struct dc_d3d11_device *device)
{
    /* Exit handlers run in reverse order, so this one runs before the one that ends each log with a summary.
     */
    static atomic_flag has_exit_handler = ATOMIC_FLAG_INIT;
    if (dc_output_has_logs(device->base.output) && !atomic_flag_test_and_set(&has_exit_handler))
        atexit(report_live_devices);
    dc_cancel_report_at_exit(device);
    dc_acquire(&lock);
    device->next_live = live_devices;
    live_devices = device;
    dc_unlock(&lock);
}

void dc_cancel_report_at_exit(struct dc_d3d11_device *device)
{
    dc_acquire(&lock);
    struct dc_d3d11_device **link = &live_devices;
    while (*link && *link != device)
        link = &(*link)->next_live;
    if (*link)
        *link = device->next_live;
    dc_unlock(&lock);
}
