#include "runner/report/layer_log/layer_log.h"

#include "layer/platform/wide_text.h"
#include "runner/base/encoding.h"
#include "runner/base/files.h"
#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/base/shape.h"
#include "runner/base/text.h"
#include "runner/report/layer_log/completeness.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_LOG_MEBIBYTES = 1024
};

/* Above this, a double no longer holds every whole number. */
static const double MAX_REPEATS = 0x1p53;

/* What every line has. */
struct line_header {
    char *type, *message;
    unsigned process, device;
};

static const struct property header_properties[] = {
    {PROPERTY(line_header, type, TEXT)},
    {PROPERTY(line_header, message, TEXT)},
    {PROPERTY(line_header, process, COUNT)},
    {PROPERTY(line_header, device, COUNT)},
    {0},
};

static const struct shape header_shape = {sizeof(struct line_header), header_properties};

/* Version 0.1.0 wrote none of these. */
struct active_line {
    char *mode, *driver, *adapter, *muted;
    enum d3dconform_severity least_severity;
};

static const struct property active_properties[] = {
    {PROPERTY(active_line, mode, TEXT), .optional = true},
    {PROPERTY(active_line, driver, TEXT), .optional = true},
    {PROPERTY(active_line, adapter, TEXT), .optional = true},
    {PROPERTY(active_line, muted, TEXT), .optional = true},
    {PROPERTY(active_line, least_severity, WORD), .words = dc_severity_names, .optional = true},
    {0},
};

static const struct shape active_shape = {sizeof(struct active_line), active_properties};

struct reader {
    struct layer_log *log;
    struct log_place place;
    struct log_entry *entries;
    size_t entry_count;
    struct text_index identities; /* Of the log's findings. */
};

static struct log_entry *add_entry(struct reader *reader, const struct line_header *header,
                                   enum log_entry_kind kind)
{
    struct log_entry *entry = APPEND(reader->entries, reader->entry_count);
    *entry =
        (struct log_entry){kind, header->process, header->device, reader->entry_count, reader->place, {0}};
    return entry;
}

static bool read_count(const cJSON *json, const char *key, uint64_t *count, struct error *error)
{
    const double value = cJSON_GetNumberValue(cJSON_GetObjectItem(json, key));
    if (!(value >= 0 && value <= MAX_REPEATS))
        return set_error(error, "\"%s\" needs a number from 0 up", key);
    *count = (uint64_t)value;
    return true;
}

/* Takes the finding over if it is the first of its kind. */
static void count_findings(struct reader *reader, struct logged_finding *finding, uint64_t count)
{
    struct layer_log *log = reader->log;
    char *identity = logged_finding_identity(finding);
    const size_t number = text_index_number(&reader->identities, identity);
    free(identity);
    if (number == log->finding_count) {
        finding->place = reader->place;
        *APPEND(log->findings, log->finding_count) = *finding;
        *finding = (struct logged_finding){0};
    }
    log->findings[number].count += count;
}

static bool take_findings(struct reader *reader, const struct line_header *header, const cJSON *json,
                          struct error *error)
{
    struct logged_finding finding;
    uint64_t count = 0;
    const bool ok =
        logged_finding_from_json(json, &finding, error) && read_count(json, "count", &count, error);
    if (ok) {
        add_entry(reader, header, ENTRY_FINDINGS)->counts[finding.severity] = count;
        count_findings(reader, &finding, count);
    }
    logged_finding_free(&finding);
    return ok;
}

static void add_if_known(struct text *text, const char *label, const char *value)
{
    if (value && *value)
        text_format(text, "%s%s %s", text->length ? "; " : "", label, value);
}

static bool take_active(struct reader *reader, const struct line_header *header, const cJSON *json,
                        struct error *error)
{
    struct layer_log *log = reader->log;
    struct active_line line;
    const bool ok = shape_from_json(&active_shape, json, &line, error);
    if (ok) {
        add_entry(reader, header, ENTRY_ACTIVE);
        struct text setup = {0};
        add_if_known(&setup, "mode", line.mode);
        add_if_known(&setup, "driver", line.driver);
        add_if_known(&setup, "adapter", line.adapter);
        add_if_known(&setup, "muted:", line.muted);
        add_log_note(&log->devices, reader->place, "%s",
                     setup.length ? setup.chars : "the driver and the settings were not recorded");
        free(setup.chars);
    }
    if (ok && line.least_severity > log->min_severity) {
        log->min_severity = line.least_severity;
        log->min_severity_place = reader->place;
    }
    shape_free(&active_shape, &line);
    return ok;
}

/* Version 0.1.0 has the totals only in words: "summary of device 1: 1 error, 0 warnings, 0 info". */
static bool read_totals_in_words(const char *message, uint64_t totals[SEVERITY_COUNT], struct error *error)
{
    for (size_t severity = SEVERITY_COUNT; severity-- > 0;) {
        const char *separator = strpbrk(message, ":,");
        char *end = NULL;
        if (separator)
            totals[severity] = strtoull(separator + 1, &end, 10);
        if (!separator || end == separator + 1)
            return set_error(error, "the summary has no totals");
        message = end;
    }
    return true;
}

static bool take_summary(struct reader *reader, const struct line_header *header, const cJSON *json,
                         struct error *error)
{
    uint64_t *totals = add_entry(reader, header, ENTRY_SUMMARY)->counts;
    if (!cJSON_HasObjectItem(json, "errors"))
        return read_totals_in_words(header->message, totals, error);
    return read_count(json, "errors", &totals[D3DCONFORM_SEVERITY_ERROR], error) &&
           read_count(json, "warnings", &totals[D3DCONFORM_SEVERITY_WARNING], error) &&
           read_count(json, "info", &totals[D3DCONFORM_SEVERITY_INFO], error);
}

/* A `suppression` line has the text of a line of the file, and a `suppressed` line also has a count. */
static bool take_suppression(struct reader *reader, const struct line_header *header, const cJSON *json,
                             struct error *error)
{
    struct log_suppressions *list = &reader->log->suppressions;
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(json, "suppression"));
    uint64_t count = 0;
    if (!text)
        return set_error(error, "\"suppression\" needs a string");
    if (same_name(header->type, "suppressed") && !read_count(json, "suppressed", &count, error))
        return false;
    if (!*text) {
        list->denied += count;
        return true;
    }
    struct log_suppression *suppression = add_log_suppression(list, text, header->message, error);
    if (suppression) {
        suppression->count += count;
        suppression->has_matched |= count > 0;
    }
    return suppression != NULL;
}

static bool take_typed_line(struct reader *reader, const struct line_header *header, const cJSON *json,
                            struct error *error)
{
    if (same_name(header->type, "finding") || same_name(header->type, "repeats"))
        return take_findings(reader, header, json, error);
    if (same_name(header->type, "active"))
        return take_active(reader, header, json, error);
    if (same_name(header->type, "summary"))
        return take_summary(reader, header, json, error);
    if (same_name(header->type, "suppression") || same_name(header->type, "suppressed"))
        return take_suppression(reader, header, json, error);
    if (same_name(header->type, "problem")) {
        add_log_note(&reader->log->problems, reader->place, "%s", header->message);
        return true;
    }
    if (!same_name(header->type, "limit"))
        return set_error(error, "its type is \"%.100s\"", header->type);
    return true;
}

static void take_json(struct reader *reader, cJSON *json)
{
    struct line_header header;
    struct error error;
    if (!shape_from_json(&header_shape, json, &header, &error) ||
        !take_typed_line(reader, &header, json, &error))
        add_log_note(&reader->log->gaps, reader->place, "not a line that the layer writes: %s",
                     error.message);
    shape_free(&header_shape, &header);
    cJSON_Delete(json);
}

/* Version 0.1.0 went on writing straight after another process's cut line. Strings escape these quotes. */
static void take_lines_after_cut(struct reader *reader, const char *text)
{
    static const char line_start[] = "{\"type\":\"";
    for (const char *start = strstr(text, line_start), *next; start; start = next) {
        next = strstr(start + 1, line_start);
        cJSON *json = cJSON_ParseWithLength(start, next ? (size_t)(next - start) : strlen(start));
        if (json)
            take_json(reader, json);
    }
}

static void read_line(struct reader *reader, const char *text)
{
    cJSON *json = cJSON_ParseWithOpts(text, NULL, true);
    if (json) {
        take_json(reader, json);
        return;
    }
    add_log_note(&reader->log->gaps, reader->place, "%s",
                 *text == '{' ? "the line is cut short or damaged, and may have been an error"
                              : "not a line of JSON; check-log reads the file that D3DCONFORM_JSON names");
    take_lines_after_cut(reader, text);
}

/* A cut can split a character, and a power cut leaves zeros. Neither may cost the other lines. */
static char *read_log_text(const char *path, struct error *error)
{
    struct text bytes = {0};
    char *text = NULL;
    if (!read_file_bytes(path, MAX_LOG_MEBIBYTES, &bytes, error)) {
        free(bytes.chars);
    } else if (dc_is_marked_utf16(bytes.chars, bytes.length)) {
        text = decode_text(path, bytes.chars, bytes.length, error);
        free(bytes.chars);
    } else {
        for (size_t i = 0; i < bytes.length; i++)
            if (bytes.chars[i] == '\0')
                bytes.chars[i] = '?';
        text = text_take(&bytes);
    }
    return text;
}

static bool read_log_file(struct reader *reader, const char *path, struct error *error)
{
    char *text = read_log_text(path, error);
    if (!text)
        return false;
    const size_t earlier_entries = reader->entry_count;
    reader->place = (struct log_place){path, 0};
    for (char *rest = text; *rest;) {
        const char *line = take_text_line(&rest);
        reader->place.line++;
        if (*line)
            read_line(reader, line);
    }
    free(text);
    if (reader->entry_count == earlier_entries)
        add_log_note(&reader->log->gaps, (struct log_place){path, 0},
                     "the layer never attached to a device, so nothing was checked");
    return true;
}

bool layer_log_read(struct layer_log *log, const char *const *paths, size_t count, struct error *error)
{
    struct reader reader = {.log = log};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = read_log_file(&reader, paths[i], error);
    if (ok)
        check_completeness(reader.entries, reader.entry_count, log);
    free(reader.entries);
    text_index_free(&reader.identities);
    return ok;
}

void layer_log_free(struct layer_log *log)
{
    for (size_t i = 0; i < log->finding_count; i++)
        logged_finding_free(&log->findings[i]);
    free(log->findings);
    free_allocations(&log->source_names);
    log_suppressions_free(&log->suppressions);
    log_notes_free(&log->symbol_notes);
    log_notes_free(&log->devices);
    log_notes_free(&log->problems);
    log_notes_free(&log->gaps);
    log_notes_free(&log->unfinished);
}
