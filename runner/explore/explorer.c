#include "runner/explore/explorer.h"

#include "runner/base/clock.h"
#include "runner/base/memory.h"
#include "runner/base/order.h"
#include "runner/explore/shrink.h"
#include "runner/explore/trials.h"
#include "runner/load/scope.h"
#include "runner/report/escape.h"
#include "runner/report/terminal/page.h"
#include "runner/schedule/interruption.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SHRINKS_PER_FORM = 2, /* After so many, a failure with that form is only counted. */
    MAX_UNSTABLE_FILES = 10,
    MAX_FORMS_LISTED = 3,  /* In the summary, for each last operation. */
    OVERTIME_SECONDS = 60, /* For shrinking a failure that came just before the end. */
    /* While a hang is shrunk, a trial gets this many times as long as the slowest that ended, and at least:
     */
    HANG_FACTOR = 10,
    MIN_HANG_SECONDS = 1,
};

#define SECONDS_BETWEEN_UPDATES 0.2
#define SECONDS_BETWEEN_LOG_LINES 10

/* The failures whose shrunk sequences have one form and one outcome. */
struct group {
    struct sequence shrunk;
    enum status outcome;
    char *form, *path;
    char *last_operation; /* Forms that end alike are often one bug, which different calls bring out. */
    unsigned shrunk_count, count;
};

struct explorer {
    const struct explore_settings *settings;
    struct trials trials;
    uint64_t started;
    double slowest_trial;
    uint32_t index;
    char *name; /* Of the present sequence's case. */
    enum status sought_outcome;
    unsigned passed, skipped, failed, unstable;
    char *first_skip_reason;
    struct group *groups;
    size_t group_count;
    /* The progress line. */
    bool on_terminal;
    double next_update;
    int line_length;
};

static void erase_progress(struct explorer *explorer)
{
    if (explorer->line_length)
        printf("\r%*s\r", explorer->line_length, "");
    explorer->line_length = 0;
}

static void show_progress(struct explorer *explorer, const char *activity)
{
    const double seconds = seconds_since(explorer->started);
    if (seconds < explorer->next_update)
        return;
    explorer->next_update =
        seconds + (explorer->on_terminal ? SECONDS_BETWEEN_UPDATES : SECONDS_BETWEEN_LOG_LINES);
    erase_progress(explorer);
    const int length =
        printf("%u passed, %u failed, %u skipped, %.0f s%s%s", explorer->passed, explorer->failed,
               explorer->skipped, seconds, activity, explorer->on_terminal ? "" : "\n");
    explorer->line_length = explorer->on_terminal ? length : 0;
    fflush(stdout);
}

static void print_line(const char *label, const char *words)
{
    struct page page = page_for_output();
    page_field(&page, label, "%s", words);
    page_print(&page);
}

/* Gives the file's path, for the caller to free. */
static char *save_case(struct explorer *explorer, const struct sequence *sequence, const char *suffix,
                       const char *about)
{
    char *name = format_string("%s%s", explorer->name, suffix);
    char *path = format_string("%s/%s.json", explorer->settings->out_folder, name);
    const struct sequence_case written = write_sequence(sequence, name, about);
    if (!write_file(path, written.json, strlen(written.json), &explorer->trials.error))
        explorer->trials.is_broken = true;
    free(written.json);
    free(name);
    return path;
}

static char *save_whole_case(struct explorer *explorer, const struct sequence *sequence)
{
    return save_case(explorer, sequence, "",
                     "Valid calls in a random order leave each resource as the model says.");
}

/* A divergence that is not the driver's: a finding of the layer, or a step that made no sense. NULL if none.
 */
static const struct divergence *own_mistake(const struct case_result *result)
{
    for (size_t i = 0; i < result->divergence_count; i++)
        if (result->divergences[i].side != SIDE_DEVICE)
            return &result->divergences[i];
    return NULL;
}

/* Stops the exploration if the sequence was not valid. */
static struct case_result try_sequence(struct explorer *explorer, const struct sequence *sequence)
{
    struct case_result result = run_trial(&explorer->trials, sequence, explorer->name);
    const struct divergence *mistake = own_mistake(&result);
    if (mistake) {
        char *path = save_case(explorer, sequence, ".invalid", "A sequence that should have been valid.");
        explorer->trials.is_broken = true;
        set_error(&explorer->trials.error,
                  "step %u of %s is not valid, which is a bug in d3dconform and not in the driver: %s",
                  mistake->step, path, mistake->actual);
        free(path);
        result_free(&result);
        return (struct case_result){.outcome = STATUS_MISSING};
    }
    if (result.outcome != STATUS_TIMED_OUT)
        explorer->slowest_trial = fmax(explorer->slowest_trial, result.seconds);
    return result;
}

static enum status outcome_of(struct explorer *explorer, const struct sequence *sequence)
{
    struct case_result result = try_sequence(explorer, sequence);
    const enum status outcome = result.outcome;
    result_free(&result);
    return outcome;
}

static bool is_failure(enum status outcome)
{
    return outcome == STATUS_FAIL || outcome == STATUS_CRASH || outcome == STATUS_TIMED_OUT;
}

static bool is_stopped(const struct explorer *explorer)
{
    return explorer->trials.is_broken || interrupted();
}

/* Removing operations can leave no step at all, and moving them out of a list can need more bindings. */
static bool is_worth_trying(const struct sequence *sequence)
{
    const struct sequence_case written = write_sequence(sequence, "", "");
    free(written.json);
    return written.step_count > 0 && written.step_count <= MAX_STEPS;
}

static bool still_fails(const struct sequence *candidate, void *user)
{
    struct explorer *explorer = user;
    if (is_stopped(explorer) ||
        seconds_since(explorer->started) > explorer->settings->seconds + OVERTIME_SECONDS)
        return false;
    show_progress(explorer, ", shrinking");
    return is_worth_trying(candidate) && outcome_of(explorer, candidate) == explorer->sought_outcome;
}

static void shrink(struct explorer *explorer, struct sequence *sequence, enum status outcome)
{
    const double timeout = explorer->settings->timeout;
    explorer->sought_outcome = outcome;
    if (outcome == STATUS_TIMED_OUT)
        explorer->trials.workers.timeout =
            fmin(timeout, fmax(MIN_HANG_SECONDS, HANG_FACTOR * explorer->slowest_trial));
    shrink_sequence(sequence, still_fails, explorer);
    explorer->trials.workers.timeout = timeout;
}

static void print_failure(struct explorer *explorer, const char *heading, const struct sequence *sequence,
                          const struct case_result *result, const char *path)
{
    const struct sequence_case written = write_sequence(sequence, "", "");
    free(written.json);
    erase_progress(explorer);
    printf("\n%s in sequence %u, %u call%s: %s\n", status_names[result->outcome], (unsigned)explorer->index,
           written.call_count, plural(written.call_count), heading);
    if (result->divergence_count > 0) {
        print_line("expected", result->divergences[0].expected);
        print_line("actual", result->divergences[0].actual);
    }
    if (result->reason)
        print_line("reason", result->reason);
    char *arguments = shell_command(NULL, (const char *const[]){"--cases", path, NULL});
    char *command = format_string("%s %s", explorer->settings->run_command, arguments);
    print_line("run", command);
    free(command);
    free(arguments);
    printf("\n");
    fflush(stdout);
}

/* Runs it in a new worker, as `run` will. If it ends in that way again, that result replaces `*result`. */
static bool confirm(struct explorer *explorer, const struct sequence *sequence, struct case_result *result)
{
    replace_worker(&explorer->trials);
    struct case_result again = try_sequence(explorer, sequence);
    const bool is_confirmed = again.outcome == result->outcome;
    result_free(is_confirmed ? result : &again);
    if (is_confirmed)
        *result = again;
    return is_confirmed;
}

static void keep_whole(struct explorer *explorer, const struct sequence *sequence, struct case_result *result)
{
    const bool is_confirmed = confirm(explorer, sequence, result);
    if (++explorer->unstable > MAX_UNSTABLE_FILES)
        return;
    char *path = save_case(explorer, sequence, ".unstable", "A sequence that does not fail in every run.");
    print_failure(explorer,
                  is_confirmed ? "it fails in a new process too, but no shorter form does"
                               : "it did not fail again in a new process",
                  sequence, result, path);
    free(path);
}

static void shrink_and_group(struct explorer *explorer, const struct sequence *sequence,
                             struct case_result *result)
{
    struct sequence shrunk = *sequence;
    shrink(explorer, &shrunk, result->outcome);
    char *form = describe_form(&shrunk);
    for (struct group *group = explorer->groups; group < explorer->groups + explorer->group_count; group++) {
        if (group->outcome == result->outcome && strcmp(group->form, form) == 0) {
            group->shrunk_count++;
            group->count++;
            free(form);
            return;
        }
    }
    if (!confirm(explorer, &shrunk, result) && !is_stopped(explorer)) {
        keep_whole(explorer, sequence, result);
        free(form);
        return;
    }
    char *about = format_string("The resources are right after %s.", form);
    char *path = save_case(explorer, &shrunk, ".shrunk", about);
    char *last_operation = describe_operation(&shrunk.operations[shrunk.count - 1]);
    *APPEND(explorer->groups, explorer->group_count) =
        (struct group){shrunk, result->outcome, form, path, last_operation, 1, 1};
    print_failure(explorer, is_stopped(explorer) ? "stopped before it was fully shrunk" : form, &shrunk,
                  result, path);
    free(about);
}

/* The group, of those that have been seen often, with the shortest form that the sequence has. May be NULL.
 */
static struct group *find_familiar_group(const struct explorer *explorer, const struct sequence *sequence,
                                         enum status outcome)
{
    struct group *found = NULL;
    for (struct group *group = explorer->groups; group < explorer->groups + explorer->group_count; group++)
        if (group->shrunk_count >= SHRINKS_PER_FORM && group->outcome == outcome &&
            has_form(sequence, &group->shrunk) && (!found || group->shrunk.count < found->shrunk.count))
            found = group;
    return found;
}

/* Familiar bugs are taken out of the sequence first, so that they neither use up the time nor hide others. */
static void examine_failure(struct explorer *explorer, struct sequence *sequence, struct case_result *result)
{
    for (struct group *group; (group = find_familiar_group(explorer, sequence, result->outcome));) {
        remove_form(sequence, &group->shrunk);
        result_free(result);
        *result = is_worth_trying(sequence) ? try_sequence(explorer, sequence) : (struct case_result){0};
        if (!is_failure(result->outcome)) {
            group->count++;
            return;
        }
    }
    shrink_and_group(explorer, sequence, result);
}

static bool can_be_judged(const struct sequence *sequence)
{
    const struct sequence_case written = write_sequence(sequence, "", "");
    free(written.json);
    return written.checked && written.step_count <= MAX_STEPS;
}

static void explore_sequence(struct explorer *explorer)
{
    const struct explore_settings *settings = explorer->settings;
    struct sequence sequence = generate_sequence(settings->seed, explorer->index);
    for (const char *const *words = settings->left_out; *words; words++)
        remove_described_operations(&sequence, *words);
    if (*settings->left_out && !can_be_judged(&sequence))
        return;
    explorer->name = format_string("sequence.%u.%u", (unsigned)settings->seed, (unsigned)explorer->index);
    if (settings->saves_all)
        free(save_whole_case(explorer, &sequence));
    struct case_result result = try_sequence(explorer, &sequence);
    if (is_failure(result.outcome)) {
        explorer->failed++;
        examine_failure(explorer, &sequence, &result);
    } else if (result.outcome == STATUS_SKIP) {
        if (explorer->skipped++ == 0)
            explorer->first_skip_reason = copy_string(result.reason);
    } else if (result.outcome != STATUS_MISSING) {
        explorer->passed++;
    }
    result_free(&result);
    free(explorer->name);
    show_progress(explorer, "");
}

/* By their last operation, and then the most frequent first. */
static int compare_groups(const void *left, const void *right)
{
    const struct group *a = left, *b = right;
    const int order = strcmp(a->last_operation, b->last_operation);
    return order                  ? order
           : a->count != b->count ? compare_sizes(b->count, a->count)
                                  : strcmp(a->path, b->path);
}

/* Prints those from `first` on that have its last operation, and gives the next. */
static const struct group *print_groups_that_end_alike(const struct group *first, const struct group *end)
{
    const struct group *next = first;
    unsigned count = 0;
    for (; next < end && strcmp(next->last_operation, first->last_operation) == 0; next++)
        count += next->count;
    printf("%7u  %s\n", count, first->last_operation);
    for (const struct group *group = first; group < next; group++) {
        if (group - first == MAX_FORMS_LISTED) {
            const unsigned rest = (unsigned)(next - group);
            printf("%14u  in %u more form%s, printed above\n", count, rest, plural(rest));
            break;
        }
        printf("%14u  %s: %s\n%16s%s\n", group->count, status_names[group->outcome], group->form, "",
               group->path);
        count -= group->count;
    }
    return next;
}

static void print_groups(struct explorer *explorer)
{
    const struct group *end = explorer->groups + explorer->group_count;
    qsort(explorer->groups, explorer->group_count, sizeof(*explorer->groups), compare_groups);
    printf("Failures, by the last operation and the form of their shrunk sequence:\n");
    for (const struct group *group = explorer->groups; group < end;)
        group = print_groups_that_end_alike(group, end);
    const struct group *commonest = explorer->groups;
    for (const struct group *group = explorer->groups; group < end; group++)
        commonest = group->count > commonest->count ? group : commonest;
    printf("To look past a known bug, leave its operation out, as in --without \"%s\".\n",
           commonest->last_operation);
}

static void print_summary(struct explorer *explorer)
{
    erase_progress(explorer);
    if (explorer->group_count > 0)
        print_groups(explorer);
    if (explorer->unstable > 0)
        printf("Failures that no shrunk sequence repeated in a new process: %u\n", explorer->unstable);
    if (explorer->first_skip_reason) {
        printf("The first sequence that was skipped:\n");
        print_line("reason", explorer->first_skip_reason);
    }
    printf("%u passed, %u failed, %u skipped in %.1f s, with --seed %u.\n", explorer->passed,
           explorer->failed, explorer->skipped, seconds_since(explorer->started),
           (unsigned)explorer->settings->seed);
}

static void explore_until_the_end(struct explorer *explorer)
{
    const struct explore_settings *settings = explorer->settings;
    printf("d3dconform " D3DCONFORM_VERSION ": exploring with --seed %u on target %s\n",
           (unsigned)settings->seed, target_names[settings->target.kind]);
    print_line("adapter", explorer->trials.adapter);
    fflush(stdout);
    explorer->started = uv_hrtime();
    explorer->on_terminal = output_is_terminal();
    explorer->next_update = explorer->on_terminal ? 0 : SECONDS_BETWEEN_LOG_LINES;
    for (uint32_t i = 0;
         i < settings->count && !is_stopped(explorer) && seconds_since(explorer->started) < settings->seconds;
         i++) {
        explorer->index = settings->first + i;
        explore_sequence(explorer);
    }
    print_summary(explorer);
}

enum exit_status explore(const struct explore_settings *settings)
{
    struct explorer explorer = {.settings = settings};
    struct error *error = &explorer.trials.error;
    bool ok = make_folder(settings->out_folder, error) &&
              trials_open(&explorer.trials, &settings->target, settings->timeout, settings->verbose);
    if (ok)
        explore_until_the_end(&explorer);
    ok = ok && !explorer.trials.is_broken &&
         (explorer.passed + explorer.failed > 0 || set_error(error, "no sequence was judged"));
    trials_close(&explorer.trials);
    for (size_t i = 0; i < explorer.group_count; i++) {
        free(explorer.groups[i].form);
        free(explorer.groups[i].path);
        free(explorer.groups[i].last_operation);
    }
    free(explorer.groups);
    free(explorer.first_skip_reason);
    fflush(stdout);
    if (!ok)
        return could_not_run(error);
    return explorer.failed > 0 ? EXIT_DIVERGED : EXIT_AS_EXPECTED;
}
