#include "runner/report/stored/inputs.h"

#include "runner/base/json.h"
#include "runner/base/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const uint64_t FNV_OFFSET_BASIS = 0xcbf29ce484222325;
static const uint64_t FNV_PRIME = 0x100000001b3;

/* 64-bit FNV-1a of the text and a newline. */
static void hash_line(uint64_t *digest, const char *line)
{
    for (; *line; line++)
        *digest = (*digest ^ (unsigned char)*line) * FNV_PRIME;
    *digest = (*digest ^ '\n') * FNV_PRIME;
}

static void record_digests(struct run *run, const struct run_setup *setup)
{
    uint64_t names = FNV_OFFSET_BASIS, contents = FNV_OFFSET_BASIS;
    for (size_t i = 0; i < setup->selected_count; i++) {
        const struct test_case *test = setup->selected[i];
        hash_line(&names, test->name);
        hash_line(&contents, api_name(test->device.api));
        hash_line(&contents, dc_feature_level_name(test->device.feature_level));
        hash_line(&contents, dc_feature_level_name(test->device.portability_level));
        hash_line(&contents, test->steps);
    }
    run->selection_digest = format_string("%016" PRIx64, names);
    run->cases_digest = format_string("%016" PRIx64, contents);
}

static void add_stale_line(struct run *run, const char *path, size_t number, const char *label,
                           const char *text)
{
    char *line = format_string("%s:%zu: %s%s", path, number, label, text);
    json_append_string(&run->stale, line);
    free(line);
}

static void record_baseline(struct run *run, const struct baseline *baseline, const struct suite *suite)
{
    for (size_t i = 0; i < baseline->file_count; i++) {
        const struct baseline_source *source = &baseline->sources[i];
        *APPEND(run->baseline, run->baseline_count) =
            (struct baseline_source){copy_string(source->path), copy_string(source->text)};
    }
    for (size_t i = 0; i < baseline->entry_count; i++) {
        const struct baseline_entry *entry = &baseline->entries[i];
        if (!suite_find(suite, entry->name) && strcmp(entry->name, DEVICE_RELEASE_NAME) != 0)
            add_stale_line(run, entry->file->path, entry->line->number, "", entry->name);
    }
    for (size_t i = 0; i < baseline->rules_count; i++) {
        const struct listed_rules *rules = baseline->rules[i];
        if (rules->rule && !rules->are_checked)
            add_stale_line(run, rules->file->path, rules->line_number, "# " RULE_LABEL ": ", rules->rule);
    }
}

static cJSON *record_name_list(struct run *run, const struct name_list *list, const struct run_setup *setup)
{
    cJSON *expressions = NULL;
    const struct name_list_line *line;
    for (size_t i = 0; list && (line = name_list_line(list, i)); i++) {
        json_append_string(&expressions, line->text);
        if (name_list_line_is_stale(list, i, setup->suite))
            add_stale_line(run, line->path, line->number, "", line->text);
    }
    return expressions;
}

void record_inputs(struct run *run, const struct run_setup *setup)
{
    run->run_id = copy_string(setup->run_id);
    run->own_rules = cJSON_Duplicate(setup->suite->own_rules, true);
    run->gate = setup->known.gate;
    run->fail_on = gate_to_list(&run->gate);
    run->strict_findings = setup->strict_findings;
    for (size_t i = 0; i < setup->fail_on_output_count; i++)
        json_append_string(&run->fail_on_output, setup->fail_on_output[i]);
    record_digests(run, setup);
    if (setup->known.baseline)
        record_baseline(run, setup->known.baseline, setup->suite);
    run->skips = record_name_list(run, setup->skips, setup);
    run->flakes = record_name_list(run, setup->known.flakes, setup);
}
