/* The summary of a layer log, for a terminal. */
#include "runner/report/layer_log/log_summary.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_SHOWN_FRAMES = 6,
    MAX_SHOWN_VARIANTS = 5,
    MAX_SHOWN_SUPPRESSIONS = 50
};

static void add_frame(struct text *text, const struct source_frame *frame)
{
    if (frame->file)
        text_format(text, "%s at %s:%u", frame->function, frame->file, frame->line);
    else
        text_add(text, frame->address);
}

static void add_objects(struct text *text, const struct logged_finding *finding)
{
    for (size_t i = 0; i < finding->object_count; i++) {
        const struct logged_object *object = &finding->objects[i];
        text_add(text, i ? ", " : "");
        if (*object->name && *object->description)
            text_format(text, "\"%s\" (%s)", object->name, object->description);
        else
            text_add(text, *object->name ? object->name : object->description);
    }
}

static void add_events(struct text *text, const struct logged_finding *finding)
{
    for (const cJSON *event = finding->events ? finding->events->child : NULL; event; event = event->next)
        text_format(text, "%s%s", event == finding->events->child ? "" : " > ", event->valuestring);
}

/* Empties `text`, and adds nothing if it was empty. */
static void add_field(struct page *page, const char *label, struct text *text)
{
    if (text->length)
        page_field(page, label, "%s", text->chars);
    free(text_take(text));
}

static void describe_origin(struct page *page, const struct logged_finding *finding)
{
    struct text text = {0};
    for (size_t i = 0; i < finding->frame_count && i < MAX_SHOWN_FRAMES; i++) {
        add_frame(&text, &finding->frames[i]);
        if (i == 0 && finding->frames[0].file)
            text_format(&text, " (%s)", finding->frames[0].address);
        add_field(page, i == 0 ? "site" : i == 1 ? "from" : "", &text);
    }
    add_events(&text, finding);
    add_field(page, "events", &text);
    if (finding->thread)
        page_field(page, "when", "frame %u, thread %u", finding->frame, finding->thread);
}

/* The first frame in which `finding` differs from `first`, or NULL. */
static const struct source_frame *other_caller(const struct logged_finding *first,
                                               const struct logged_finding *finding)
{
    for (size_t i = 0; i < finding->frame_count; i++)
        if (i >= first->frame_count || strcmp(first->frames[i].address, finding->frames[i].address) != 0)
            return &finding->frames[i];
    return NULL;
}

/* The site's findings with other objects, callers or events than the first. */
static void describe_variants(struct page *page, const struct finding_group *group)
{
    size_t shown = 0, left_out = 0;
    for (size_t i = 1; i < group->member_count; i++) {
        const struct logged_finding *finding = group->members[i];
        const struct source_frame *caller = other_caller(group->members[0], finding);
        /* Only a `finding` line has a fix. The others add to the count, but may say little else. */
        if (!finding->fix)
            continue;
        if (shown == MAX_SHOWN_VARIANTS) {
            left_out++;
            continue;
        }
        struct text text = {0};
        add_objects(&text, finding);
        if (caller) {
            text_add_item(&text, ", ", "from ");
            add_frame(&text, caller);
        }
        if (finding->events && finding->events->child) {
            text_add_item(&text, ", ", "in ");
            add_events(&text, finding);
        }
        shown += text.length > 0;
        add_field(page, "also", &text);
    }
    if (left_out)
        page_field(page, "also", "%zu more", left_out);
}

void describe_finding_group(struct page *page, const struct log_summary *summary,
                            const struct finding_group *group, bool shows_fix)
{
    const struct logged_finding *first = group->members[0];
    page_add(page, first->severity >= summary->threshold ? STYLE_BAD : STYLE_DOUBTFUL, "%s",
             dc_severity_name(first->severity));
    page_add(page, STYLE_STRONG, " %s", first->rule);
    page_line(page, STYLE_PLAIN, ": %" PRIu64 " time%s, first at %s:%zu", group->count, plural(group->count),
              first->place.path, first->place.line);
    describe_origin(page, first);
    if (first->parameter && *first->parameter)
        page_field(page, "call", "%s, at %s", first->call, first->parameter);
    else
        page_paragraph(page, "call", first->call);
    struct text objects = {0};
    add_objects(&objects, first);
    add_field(page, "object", &objects);
    page_paragraph(page, "message", first->message);
    describe_variants(page, group);
    if (shows_fix)
        page_paragraph(page, "fix", first->fix);
}

static void list_notes(struct page *page, enum style style, const char *label, const struct log_notes *notes)
{
    for (const struct log_note *note = notes->items; note < notes->items + notes->count; note++) {
        page_add(page, style, "%s", label);
        page_add(page, STYLE_PLAIN, " at %s", note->first.path);
        if (note->first.line)
            page_add(page, STYLE_PLAIN, ":%zu", note->first.line);
        if (note->times > 1)
            page_add(page, STYLE_PLAIN, " and %zu more", note->times - 1);
        page_line(page, STYLE_PLAIN, ": %s", note->text);
    }
    if (notes->left_out)
        page_line(page, style, "%s: %zu more not shown", label, notes->left_out);
}

static void list_suppressions(struct page *page, const struct log_suppressions *list)
{
    size_t used_count = 0;
    for (size_t i = 0; i < list->count; i++) {
        const struct log_suppression *item = &list->items[i];
        if (item->count && used_count++ < MAX_SHOWN_SUPPRESSIONS) {
            page_add(page, STYLE_FAINT, "suppressed");
            page_line(page, STYLE_PLAIN, " %" PRIu64 " by %s: %s", item->count, item->place,
                      item->parsed.items->text);
        }
    }
    if (used_count > MAX_SHOWN_SUPPRESSIONS)
        page_line(page, STYLE_FAINT, "suppressed: %zu more lines not shown",
                  used_count - MAX_SHOWN_SUPPRESSIONS);
    if (list->denied) {
        page_add(page, STYLE_FAINT, "suppressed");
        page_line(page, STYLE_PLAIN, " %" PRIu64 " by the program's info queue filter", list->denied);
    }

    for (size_t i = 0; i < list->count; i++) {
        const struct log_suppression *item = &list->items[i];
        if (item->site_count) {
            page_add(page, STYLE_DOUBTFUL, "exceeded");
            page_line(page, STYLE_PLAIN, " %s matches %zu call sites, so it does not apply: %s", item->place,
                      item->site_count, item->parsed.items->text);
        } else if (!item->has_matched) {
            page_add(page, STYLE_DOUBTFUL, "unused");
            page_line(page, STYLE_PLAIN, " %s matched nothing: %s", item->place, item->parsed.items->text);
        }
    }
}

void describe_log_faults(struct page *page, const struct log_summary *summary)
{
    const struct layer_log *log = summary->log;
    list_notes(page, STYLE_BAD, "layer.problem", &log->problems);
    list_notes(page, STYLE_BAD, "incomplete", &log->gaps);
    list_notes(page, summary->allows_unfinished ? STYLE_DOUBTFUL : STYLE_BAD, "unfinished", &log->unfinished);
}

static void describe_totals(struct page *page, const struct log_summary *summary)
{
    const size_t problems = summary->log->problems.total;
    const enum style style = log_summary_status(summary) == EXIT_AS_EXPECTED ? STYLE_GOOD : STYLE_BAD;
    const uint64_t errors = summary->totals[D3DCONFORM_SEVERITY_ERROR];
    const uint64_t warnings = summary->totals[D3DCONFORM_SEVERITY_WARNING];
    page_add(page, style, "%" PRIu64 " error%s, %" PRIu64 " warning%s, %" PRIu64 " info", errors,
             plural(errors), warnings, plural(warnings), summary->totals[D3DCONFORM_SEVERITY_INFO]);
    if (summary->suppressed)
        page_add(page, style, "; %" PRIu64 " suppressed", summary->suppressed);
    if (problems)
        page_add(page, style, "; %zu problem%s in the layer", problems, plural(problems));
    if (summary->is_incomplete)
        page_add(page, style, "; the log is incomplete, so there may be more");
    if (summary->program_failure)
        page_add(page, style, "; %s", summary->program_failure);
    page_end_line(page);
}

void describe_log(struct page *page, const struct log_summary *summary)
{
    const char *previous_rule = "";
    for (size_t i = 0; i < summary->group_count; i++) {
        const struct logged_finding *first = summary->groups[i].members[0];
        if (first->suppressed_by)
            continue;
        describe_finding_group(page, summary, &summary->groups[i], strcmp(first->rule, previous_rule) != 0);
        page_end_line(page);
        previous_rule = first->rule;
    }
    list_notes(page, STYLE_FAINT, "device", &summary->log->devices);
    list_notes(page, STYLE_FAINT, "note", &summary->log->symbol_notes);
    list_suppressions(page, &summary->log->suppressions);
    describe_log_faults(page, summary);
    describe_totals(page, summary);
}
