#include "runner/report/layer_log/log_suppressions.h"

#include "layer/output/report.h"
#include "layer/platform/text.h"
#include "runner/base/files.h"
#include "runner/base/memory.h"

#include <stdlib.h>

enum {
    MAX_EVENTS = 64 /* More than the layer writes. */
};

struct log_suppression *add_log_suppression(struct log_suppressions *list, const char *text,
                                            const char *place, struct error *error)
{
    struct dc_suppressions parsed = {0};
    char why[DC_SUPPRESSION_ERROR_SIZE] = "the suppression is empty";
    if (!dc_suppressions_add(&parsed, text, 0, why) || parsed.count == 0) {
        dc_suppressions_free(&parsed);
        set_error(error, "%s: %s", place, why);
        return NULL;
    }
    const size_t number = text_index_number(&list->by_text, parsed.items[0].text);
    if (number == list->count)
        *APPEND(list->items, list->count) =
            (struct log_suppression){.parsed = parsed, .place = copy_string(place)};
    else
        dc_suppressions_free(&parsed);
    return &list->items[number];
}

struct file_reading {
    const char *path;
    struct error *error;
};

static bool fail_at_line(void *listener, unsigned line, const char *why)
{
    const struct file_reading *reading = listener;
    return set_error(reading->error, "%s:%u: %s", reading->path, line, why);
}

bool read_suppression_file(struct log_suppressions *list, const char *path, struct error *error)
{
    struct text bytes = {0};
    struct dc_suppressions lines = {0};
    bool ok = read_file_bytes(path, DC_MAX_SUPPRESSION_MEBIBYTES, &bytes, error) &&
              dc_suppressions_read(&lines, bytes.chars, bytes.length, fail_at_line,
                                   &(struct file_reading){path, error});
    for (size_t i = 0; ok && i < lines.count; i++) {
        const struct dc_suppression *line = &lines.items[i];
        char *place = format_string("%s:%u", path, line->line);
        if (dc_suppression_names_a_rule(line))
            ok = add_log_suppression(list, line->text, place, error);
        else
            ok =
                set_error(error, "%s: \"%s\" is not a rule that `d3dconform rules` lists", place, line->rule);
        free(place);
    }
    dc_suppressions_free(&lines);
    free(bytes.chars);
    return ok;
}

static struct dc_trait_values function_at(const struct logged_finding *finding, size_t depth)
{
    const bool is_known = depth < finding->frame_count && finding->frames[depth].function;
    return (struct dc_trait_values){is_known ? &finding->frames[depth].function : NULL, is_known};
}

static bool matches(const struct dc_suppression *suppression, const struct logged_finding *finding)
{
    if (!dc_pattern_matches(suppression->rule, finding->rule))
        return false;
    const char *labels[2 * DC_MAX_REPORTED_OBJECTS], *events[MAX_EVENTS];
    size_t label_count = 0, event_count = 0;
    for (size_t i = 0; i < finding->object_count && i < DC_MAX_REPORTED_OBJECTS; i++) {
        if (*finding->objects[i].name)
            labels[label_count++] = finding->objects[i].name;
        if (*finding->objects[i].description)
            labels[label_count++] = finding->objects[i].description;
    }
    const cJSON *event = finding->events ? finding->events->child : NULL;
    for (; event && event_count < MAX_EVENTS; event = event->next)
        events[event_count++] = event->valuestring;
    const struct logged_module *module = finding->site ? module_of_address(finding, finding->site) : NULL;
    const char *call = finding->call, *module_name = module ? module->name : NULL;

    const struct dc_finding_traits traits = {.rule = finding->rule,
                                             .values = {[DC_FINDING_CALL] = {&call, 1},
                                                        [DC_FINDING_OBJECT] = {labels, label_count},
                                                        [DC_FINDING_EVENT] = {events, event_count},
                                                        [DC_FINDING_MODULE] = {&module_name, module != NULL},
                                                        [DC_FINDING_FUNCTION] = function_at(finding, 0),
                                                        [DC_FINDING_CALLER] = function_at(finding, 1)}};
    return dc_suppression_matches(suppression, &traits);
}

/* A line of source is one site however often the compiler copies it. Without lines, addresses must do. */
static void add_frame_identity(struct text *identity, const struct source_frame *frame)
{
    if (frame->file)
        text_format(identity, "%s:%u\n", frame->file, frame->line);
    else
        text_format(identity, "%s\n", frame->address);
}

size_t count_matching_sites(const struct dc_suppression *suppression, const struct logged_finding *findings,
                            size_t count)
{
    /* If the line names a caller, a second call from there to a wrapper function is a new site too. */
    const size_t depth = dc_suppression_tests(suppression, DC_FINDING_CALLER) ? 2 : 1;
    struct text_index sites = {0};
    for (const struct logged_finding *finding = findings; finding < findings + count; finding++) {
        if (finding->frame_count < depth || !matches(suppression, finding))
            continue;
        struct text identity = {0};
        for (size_t i = 0; i < depth; i++)
            add_frame_identity(&identity, &finding->frames[i]);
        text_index_number(&sites, identity.chars);
        free(identity.chars);
    }
    const size_t site_count = sites.count;
    text_index_free(&sites);
    return site_count;
}

void apply_suppression(struct log_suppression *suppression, struct logged_finding *findings, size_t count)
{
    const struct dc_suppression *line = suppression->parsed.items;
    const size_t site_count = line->max_sites ? count_matching_sites(line, findings, count) : 0;
    if (site_count > line->max_sites) {
        suppression->site_count = site_count;
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (!matches(line, &findings[i]))
            continue;
        suppression->has_matched = true;
        if (!findings[i].suppressed_by) {
            findings[i].suppressed_by = suppression->place;
            suppression->count += findings[i].count;
        }
    }
}

void log_suppressions_free(struct log_suppressions *list)
{
    for (size_t i = 0; i < list->count; i++) {
        dc_suppressions_free(&list->items[i].parsed);
        free(list->items[i].place);
    }
    free(list->items);
    text_index_free(&list->by_text);
}
