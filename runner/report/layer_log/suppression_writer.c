#include "runner/report/layer_log/suppression_writer.h"

#include "layer/platform/text.h"
#include "runner/base/files.h"
#include "runner/base/order.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_VALUE_LENGTH = 200,
    SITES_LENGTH = 20, /* Room for " sites=N". */
    REPLACEMENT_CHARACTER = 0xfffd
};

struct new_lines {
    char **items;
    size_t count;
};

static const char heading[] =
    "# Known findings, which check-log does not fail on. Delete a line when it is fixed.\n";

/* A star stands for what a line cannot hold, and for bytes that the layer had to replace. */
static void add_value(struct text *line, const char *value, bool allows_escapes)
{
    const size_t start = line->length;
    for (int length; *value && line->length - start < MAX_VALUE_LENGTH; value += length ? length : 1) {
        uint32_t code;
        length = dc_decode_utf8(value, &code);
        const bool is_special = strchr(allows_escapes ? "\\\"*" : "\\\"*/", *value);
        if (length == 0 || code < ' ' || code == REPLACEMENT_CHARACTER || (is_special && !allows_escapes))
            text_add(line, "*");
        else
            text_format(line, "%s%.*s", is_special ? "\\" : "", length, value);
    }
    if (*value)
        text_add(line, "*");
}

/* Adds nothing if there is no value, or no room. */
static void add_condition(struct text *line, enum dc_finding_trait trait, const char *value)
{
    if (!value || !*value)
        return;
    const char *quote = strpbrk(value, " \"#") ? "\"" : "";
    struct text condition = {0};
    text_format(&condition, " %s=%s", dc_finding_trait_names[trait], quote);
    add_value(&condition, value, trait != DC_FINDING_MODULE);
    text_add(&condition, quote);
    if (line->length + condition.length + SITES_LENGTH <= DC_MAX_SUPPRESSION_LENGTH)
        text_add(line, condition.chars);
    free(condition.chars);
}

/* Offsets and line numbers move with every edit, and events often have a frame number, so none is used. */
static void add_conditions(struct text *line, const struct logged_finding *finding)
{
    const struct source_frame *frames = finding->frames;
    const struct logged_module *module = finding->site ? module_of_address(finding, finding->site) : NULL;
    const char *method = strrchr(finding->call, ':');
    add_condition(line, DC_FINDING_CALL, method ? method + 1 : finding->call);
    if (finding->frame_count > 0 && frames[0].function) {
        add_condition(line, DC_FINDING_FUNCTION, frames[0].function);
        /* The system's own functions, such as the one that starts a thread, differ between its versions. */
        if (finding->frame_count > 1 && module_of_address(finding, frames[1].address) == module)
            add_condition(line, DC_FINDING_CALLER, frames[1].function);
    } else if (module) {
        add_condition(line, DC_FINDING_MODULE, module->name);
    }
    for (size_t i = 0; i < finding->object_count && i < DC_MAX_CONDITIONS / 2; i++) {
        const struct logged_object *object = &finding->objects[i];
        add_condition(line, DC_FINDING_OBJECT, *object->name ? object->name : object->description);
    }
}

/* The caller frees it. */
static char *line_for(const struct layer_log *log, const struct logged_finding *finding)
{
    struct text line = {0};
    text_add(&line, finding->rule);
    add_conditions(&line, finding);
    struct dc_suppressions parsed = {0};
    char why[DC_SUPPRESSION_ERROR_SIZE];
    if (dc_suppressions_add(&parsed, line.chars, 0, why) && parsed.count > 0) {
        const size_t sites = count_matching_sites(parsed.items, log->findings, log->finding_count);
        if (sites > 0)
            text_format(&line, " sites=%zu", sites);
    }
    dc_suppressions_free(&parsed);
    return text_take(&line);
}

static bool add_lines(struct layer_log *log, const char *path, struct new_lines *lines, struct error *error)
{
    for (size_t i = 0; i < log->finding_count; i++) {
        const struct logged_finding *finding = &log->findings[i];
        if (finding->suppressed_by)
            continue;
        char *line = *APPEND(lines->items, lines->count) = line_for(log, finding);
        struct log_suppression *suppression = add_log_suppression(&log->suppressions, line, path, error);
        if (!suppression)
            return prefix_error(error, "cannot suppress the finding at %s:%zu in ", finding->place.path,
                                finding->place.line);
        if (log->suppressions.count > DC_MAX_SUPPRESSIONS)
            return set_error(error, "%s would have more suppressions than the limit of %d", path,
                             DC_MAX_SUPPRESSIONS);
        apply_suppression(suppression, log->findings, log->finding_count);
    }
    return true;
}

static bool append_to_file(const char *path, const struct new_lines *lines, struct error *error)
{
    char *old =
        is_regular_file(path) ? read_text_file(path, DC_MAX_SUPPRESSION_MEBIBYTES, error) : copy_string("");
    if (!old)
        return false;
    const char *line_end = strstr(old, "\r\n") ? "\r\n" : "\n";
    struct text text = {0};
    text_add(&text, *old ? old : heading);
    if (text.chars[text.length - 1] != '\n')
        text_add(&text, line_end);
    for (size_t i = 0; i < lines->count; i++)
        text_format(&text, "%s%s", lines->items[i], line_end);
    const bool ok = write_file(path, text.chars, text.length, error);
    free(text.chars);
    free(old);
    return ok;
}

bool write_suppressions(struct layer_log *log, const char *path, size_t *added_count, struct error *error)
{
    struct new_lines lines = {0};
    bool ok = add_lines(log, path, &lines, error);
    if (lines.count > 0)
        qsort(lines.items, lines.count, sizeof(*lines.items), compare_strings);
    if (ok && (lines.count > 0 || !path_exists(path)))
        ok = append_to_file(path, &lines, error);
    *added_count = lines.count;
    for (size_t i = 0; i < lines.count; i++)
        free(lines.items[i]);
    free(lines.items);
    return ok;
}
