#include "runner/report/layer_log.h"

#include "runner/base/files.h"
#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/base/shape.h"
#include "runner/base/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_LOG_MEBIBYTES = 1024,
    MOST_LOGGED_RULES = 1000
};

/* Above this, a double no longer holds every whole number. */
static const double MOST_REPEATS = 0x1p53;

const char *const severity_names[] = {
    [D3DCONFORM_SEVERITY_INFO] = "info",
    [D3DCONFORM_SEVERITY_WARNING] = "warning",
    [D3DCONFORM_SEVERITY_ERROR] = "error",
    NULL,
};

static const struct property line_properties[] = {
    {PROPERTY(log_line, rule, TEXT)},
    {PROPERTY(log_line, severity, WORD), .words = severity_names},
    {PROPERTY(log_line, call, TEXT)},
    {PROPERTY(log_line, object, TEXT), .optional = true},
    {PROPERTY(log_line, message, TEXT)},
    {PROPERTY(log_line, fix, TEXT), .optional = true},
    {0},
};

static const struct shape line_shape = {sizeof(struct log_line), line_properties};

struct reader {
    struct layer_log *log;
    const char *path;
    size_t line_number;
    bool layer_ran;
};

/* Takes the line over if it is the first of its rule. */
static bool count_findings(struct reader *reader, struct log_line *line, uint64_t count, struct error *error)
{
    struct layer_log *log = reader->log;
    for (size_t i = 0; i < log->rule_count; i++) {
        struct logged_rule *rule = &log->rules[i];
        if (rule->first.severity == line->severity && same_name(rule->first.rule, line->rule)) {
            rule->count += count;
            return true;
        }
    }
    if (log->rule_count == MOST_LOGGED_RULES)
        return set_error(error, "more rules than the limit of %d", MOST_LOGGED_RULES);
    *APPEND(log->rules, log->rule_count) =
        (struct logged_rule){*line, format_string("%s:%zu", reader->path, reader->line_number), count};
    *line = (struct log_line){0};
    return true;
}

static bool take_findings(struct reader *reader, const cJSON *json, double count, struct error *error)
{
    if (!(count >= 0 && count <= MOST_REPEATS))
        return set_error(error, "\"count\" needs a number from 0 up");
    struct log_line line;
    const bool ok = shape_from_json(&line_shape, json, &line, error) &&
                    count_findings(reader, &line, (uint64_t)count, error);
    shape_free(&line_shape, &line);
    return ok;
}

static bool take_line(struct reader *reader, const cJSON *json, struct error *error)
{
    const char *given = cJSON_GetStringValue(cJSON_GetObjectItem(json, "type"));
    const char *type = given ? given : "finding";
    reader->layer_ran |= !same_name(type, "problem");
    reader->log->devices_started += same_name(type, "active");
    reader->log->devices_ended += same_name(type, "summary");
    if (same_name(type, "repeats"))
        return take_findings(reader, json, cJSON_GetNumberValue(cJSON_GetObjectItem(json, "count")), error);
    if (same_name(type, "finding") || same_name(type, "problem"))
        return take_findings(reader, json, 1, error);
    return true;
}

static bool read_line(struct reader *reader, const char *text, bool is_whole, struct error *error)
{
    cJSON *json = cJSON_ParseWithOpts(text, NULL, true);
    if (!json && !is_whole && *text == '{') {
        reader->log->cut_short = true;
        return true;
    }
    if (!json)
        return set_error(error, "not a line of JSON; check-log reads the file that D3DCONFORM_JSON names");
    const bool ok = take_line(reader, json, error);
    cJSON_Delete(json);
    return ok;
}

bool layer_log_read(struct layer_log *log, const char *path, struct error *error)
{
    char *text = read_text_file(path, MOST_LOG_MEBIBYTES, error);
    struct reader reader = {.log = log, .path = path};
    bool ok = text != NULL;
    for (char *rest = text; ok && *rest;) {
        const bool is_whole = strpbrk(rest, "\r\n") != NULL;
        const char *line = take_text_line(&rest);
        reader.line_number++;
        ok = !*line || read_line(&reader, line, is_whole, error) ||
             prefix_error(error, "%s:%zu: ", path, reader.line_number);
    }
    free(text);
    return ok && (reader.layer_ran ||
                  set_error(error, "%s: the layer never attached to a device, so nothing was checked", path));
}

void layer_log_free(struct layer_log *log)
{
    for (size_t i = 0; i < log->rule_count; i++) {
        shape_free(&line_shape, &log->rules[i].first);
        free(log->rules[i].place);
    }
    free(log->rules);
}
