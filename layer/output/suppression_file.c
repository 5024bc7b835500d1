#include "layer/output/suppression_file.h"

#include "layer/output/environment.h"
#include "layer/output/log_paths.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_BAD_LINES = 10
};

struct loader {
    const char *path;
    dc_problem_handler report_problem;
    void *listener;
    unsigned bad_lines;
};

static bool report_bad_line(void *listener, unsigned line, const char *why)
{
    struct loader *loader = listener;
    const bool goes_on = ++loader->bad_lines < MAX_BAD_LINES;
    char message[DC_MAX_NOTE_LENGTH];
    snprintf(message, sizeof(message), "%.400s:%u: %s%s", loader->path, line, why,
             goes_on ? "" : "; there may be more bad lines");
    loader->report_problem(loader->listener, message);
    return goes_on;
}

/* To be freed. On failure it returns NULL, and `why` has the cause. */
static char *read_file(const char *path, size_t *count, const char **why)
{
    const size_t max_size = (size_t)DC_MAX_SUPPRESSION_MEBIBYTES << 20;
    const char *absolute = dc_resolve_log_path(path);
    FILE *stream = absolute ? dc_open_for_reading(absolute) : NULL;
    char *bytes = stream ? malloc(max_size + 1) : NULL;
    *count = bytes ? fread(bytes, 1, max_size + 1, stream) : 0;
    *why = !bytes || ferror(stream) ? strerror(errno) : *count > max_size ? "it is too large" : NULL;
    if (stream)
        fclose(stream);
    if (!*why)
        return bytes;
    free(bytes);
    return NULL;
}

void dc_suppression_file_load(struct dc_suppression_file *file, dc_problem_handler report_problem,
                              void *listener)
{
    if (!(file->path = dc_setting("D3DCONFORM_SUPPRESS")))
        return;
    char message[DC_MAX_NOTE_LENGTH];
    size_t count;
    const char *why;
    char *bytes = read_file(file->path, &count, &why);
    if (!bytes) {
        snprintf(message, sizeof(message), "cannot read \"%.400s\", which D3DCONFORM_SUPPRESS names: %s",
                 file->path, why);
        report_problem(listener, message);
        return;
    }
    struct loader loader = {file->path, report_problem, listener, 0};
    dc_suppressions_read(&file->lines, bytes, count, report_bad_line, &loader);
    free(bytes);

    for (size_t i = 0; i < file->lines.count; i++) {
        const struct dc_suppression *suppression = &file->lines.items[i];
        file->tests_events |= dc_suppression_tests(suppression, DC_FINDING_EVENT);
        if (loader.bad_lines >= MAX_BAD_LINES || dc_suppression_names_a_rule(suppression))
            continue;
        snprintf(message, sizeof(message), "\"%.100s\" is not a rule that `d3dconform rules` lists",
                 suppression->rule);
        report_bad_line(&loader, suppression->line, message);
    }
}

void dc_suppression_file_free(struct dc_suppression_file *file)
{
    free(file->path);
    dc_suppressions_free(&file->lines);
}

void dc_suppression_file_log(const struct dc_suppression_file *file, struct dc_log_sink *sink)
{
    for (size_t i = 0; i < file->lines.count; i++) {
        const struct dc_suppression *suppression = &file->lines.items[i];
        char place[512];
        snprintf(place, sizeof(place), "%.400s:%u", file->path, suppression->line);
        struct dc_line members = {0};
        dc_line_add_member(&members, "suppression", suppression->text);
        dc_log_sink_json(sink, DC_ENTRY_SUPPRESSION, &(struct d3dconform_finding){.message = place}, 0,
                         members.text);
    }
}

const struct dc_suppression *dc_find_suppression(const struct dc_suppression_file *file,
                                                 const struct dc_report *report)
{
    const struct dc_origin *origin = &report->origin;
    const struct dc_module *module = origin->stack_count ? origin->stack[0].module : NULL;
    const char *labels[2 * DC_MAX_REPORTED_OBJECTS];
    size_t label_count = 0;
    for (size_t i = 0; i < report->object_count; i++) {
        if (report->objects[i].name[0])
            labels[label_count++] = report->objects[i].name;
        labels[label_count++] = report->objects[i].description;
    }
    const struct dc_finding_traits traits = {
        .rule = report->finding.rule,
        .values = {[DC_FINDING_CALL] = {&report->finding.call, 1},
                   [DC_FINDING_OBJECT] = {labels, label_count},
                   [DC_FINDING_EVENT] = {(const char *const *)origin->events, origin->event_count},
                   [DC_FINDING_MODULE] = {module ? &module->name : NULL, module != NULL}}};

    for (size_t i = 0; i < file->lines.count; i++) {
        const struct dc_suppression *suppression = &file->lines.items[i];
        if (dc_suppression_matches(suppression, &traits) && !dc_suppression_needs_check_log(suppression))
            return suppression;
    }
    return NULL;
}
