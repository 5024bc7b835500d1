#include "layer/output/report.h"

#include "layer/platform/hash.h"
#include "layer/platform/last_error.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* A longer path would not fit a dc_line once it is escaped. */
enum {
    MAX_PATH_LENGTH = 1024
};

static uint64_t hash_details(const struct dc_report *report, uint64_t hash)
{
    for (size_t i = 0; i < report->origin.event_count; i++)
        hash = dc_hash_text(hash, report->origin.events[i]);
    for (size_t i = 0; i < report->object_count; i++)
        hash = dc_hash_number(hash, (uintptr_t)report->objects[i].identity);
    /* A call that creates something has no object yet, and only its message tells what was asked for. */
    if (report->object_count == 0)
        hash = dc_hash_text(hash, report->finding.message);
    return dc_hash_text(hash, report->finding.parameter);
}

uint64_t dc_report_hash(const struct dc_report *report, enum dc_report_level level, uint64_t hash)
{
    const struct dc_origin *origin = &report->origin;
    hash = dc_hash_number(hash, level);
    switch (level) {
    case DC_LEVEL_SITE:
        hash = dc_hash_text(hash, report->finding.call);
        return dc_hash_number(hash, origin->stack_count ? origin->stack[0].address : 0);
    case DC_LEVEL_STACK:
        for (size_t i = 1; i < origin->stack_count; i++)
            hash = dc_hash_number(hash, origin->stack[i].address);
        return hash;
    case DC_LEVEL_OBJECTS:
        for (size_t i = 0; i < report->object_count; i++)
            hash = dc_hash_text(dc_hash_text(hash, report->objects[i].name), report->objects[i].description);
        return hash;
    case DC_LEVEL_DETAILS:
        return hash_details(report, hash);
    default:
        return dc_hash_number(hash, report->rule);
    }
}

static struct dc_site_text frame_text(const struct dc_stack_frame *frame)
{
    struct dc_site_text result;
    if (frame->module)
        snprintf(result.text, sizeof(result.text), "%.900s+0x%" PRIx64, frame->module->name,
                 (uint64_t)(frame->address - frame->module->base));
    else
        snprintf(result.text, sizeof(result.text), "0x%" PRIx64, (uint64_t)frame->address);
    return result;
}

struct dc_site_text dc_site_text(const void *address)
{
    const struct dc_last_error saved = dc_save_last_error();
    const struct dc_stack_frame frame = {(uintptr_t)address, dc_module_at((uintptr_t)address)};
    const struct dc_site_text text = frame_text(&frame);
    dc_restore_last_error(saved);
    return text;
}

static void add_modules(struct dc_text *json, const struct dc_stack_frame *stack, size_t count)
{
    const char *separator = "";
    dc_text_add(json, "\"modules\":[");
    for (size_t i = 0; i < count; i++) {
        const struct dc_module *module = stack[i].module;
        size_t first = 0;
        while (stack[first].module != module)
            first++;
        if (!module || first < i || strlen(module->path) > MAX_PATH_LENGTH)
            continue;
        dc_text_add(json, separator);
        dc_text_add_json(json, "{\"name\":", module->name);
        dc_text_add_json(json, ",\"path\":", module->path);
        dc_text_add_json(json, ",\"build\":", module->build.text);
        dc_text_add(json, "}");
        separator = ",";
    }
    dc_text_add(json, "],");
}

static void add_stack(struct dc_text *json, const struct dc_origin *origin)
{
    dc_text_add(json, "\"stack\":[");
    for (size_t i = 0; i < origin->stack_count; i++)
        dc_text_add_json(json, i ? "," : "", frame_text(&origin->stack[i]).text);
    dc_text_add(json, "],");
}

static void add_objects(struct dc_text *json, const struct dc_report *report)
{
    dc_text_add(json, "\"objects\":[");
    for (size_t i = 0; i < report->object_count; i++) {
        dc_text_add_json(json, i ? ",{\"name\":" : "{\"name\":", report->objects[i].name);
        dc_text_add_json(json, ",\"description\":", report->objects[i].description);
        dc_text_add(json, "}");
    }
    dc_text_add(json, "],");
}

static void add_events(struct dc_text *json, const struct dc_origin *origin)
{
    dc_text_add(json, "\"events\":[");
    for (size_t i = 0; i < origin->event_count; i++)
        dc_text_add_json(json, i ? "," : "", origin->events[i]);
    dc_text_add(json, "],");
}

void dc_report_add_members(struct dc_text *json, const struct dc_report *report, enum dc_report_level level)
{
    const struct dc_origin *origin = &report->origin;
    if (level >= DC_LEVEL_OBJECTS)
        add_objects(json, report);
    if (level >= DC_LEVEL_DETAILS)
        add_events(json, origin);
    if (level >= DC_LEVEL_SITE) {
        dc_text_add_json(json, "\"site\":", origin->stack_count ? frame_text(origin->stack).text : "");
        dc_text_add(json, ",");
        add_modules(json, origin->stack,
                    level == DC_LEVEL_SITE && origin->stack_count > 1 ? 1 : origin->stack_count);
    }
    if (level >= DC_LEVEL_STACK)
        add_stack(json, origin);
}

void dc_line_add_report(struct dc_line *line, const struct dc_report *report)
{
    char descriptions[512] = "";
    for (size_t i = 0; i < report->object_count; i++) {
        const size_t used = strlen(descriptions);
        snprintf(descriptions + used, sizeof(descriptions) - used, "%s%s", i ? ", " : "",
                 report->objects[i].description);
    }
    dc_line_print(line, "%s: ", dc_severity_name(report->finding.severity));
    dc_line_add_finding(line, &report->finding, descriptions);

    const struct dc_origin *origin = &report->origin;
    dc_line_print(line, " [");
    if (origin->stack_count) {
        dc_line_add_text(line, frame_text(origin->stack).text);
        dc_line_print(line, ", ");
    }
    dc_line_print(line, "frame %" PRIu64 ", thread %lu", origin->frame, origin->thread);
    for (size_t i = 0; i < origin->event_count; i++) {
        dc_line_print(line, i ? " > " : ", in ");
        dc_line_add_text(line, origin->events[i]);
    }
    dc_line_print(line, "]");
}
