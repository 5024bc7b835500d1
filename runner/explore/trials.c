#include "runner/explore/trials.h"

#include "runner/base/json.h"
#include "runner/base/memory.h"
#include "runner/execute/steps.h"
#include "runner/load/case_file.h"
#include "runner/schedule/interruption.h"

#include <stdlib.h>

static const struct device_request device = {API_D3D11, D3D_FEATURE_LEVEL_11_0, .strict_findings = true};

void replace_worker(struct trials *trials)
{
    link_close(trials->worker);
    trials->worker = NULL;
}

static bool ask_worker(struct trials *trials, const struct request *request, struct answer *answer)
{
    if (!trials->worker)
        trials->worker = link_open(&trials->workers, &trials->error);
    if (!trials->worker) {
        trials->is_broken = true;
        return false;
    }
    link_send(trials->worker, request);
    while (!link_receive(trials->worker, answer))
        if (!wait_for_events())
            return false;
    if (answer->kind == MESSAGE_LAST_RESULT)
        replace_worker(trials);
    return true;
}

bool trials_open(struct trials *trials, const struct target_choice *choice, double timeout, bool verbose)
{
    *trials = (struct trials){0};
    if (target_lacks_api(choice, API_D3D11))
        return set_error(&trials->error, "the --driver folder has no d3d11.dll");
    watch_for_interruption();
    if (!target_open(&trials->target, choice, &(struct debug_options){0}, &trials->error))
        return false;
    trials->workers = (struct worker_settings){.command = trials->target.command.paths,
                                               .timeout = timeout,
                                               .server_watch = trials->target.server_watch,
                                               .repeat = 1,
                                               .verbose = verbose};
    struct answer answer;
    if (!ask_worker(trials, &(struct request){REQUEST_IDENTIFY, device, "", ""}, &answer))
        return !trials->is_broken && set_error(&trials->error, "interrupted");
    if (answer.kind == MESSAGE_IDENTITY)
        trials->adapter = copy_string(cJSON_GetStringValue(cJSON_GetObjectItem(answer.value, "adapter")));
    else
        set_error(&trials->error, "no device at feature level 11_0: %s",
                  answer.value ? cJSON_GetStringValue(answer.value) : answer.result.reason);
    answer_free(&answer);
    return trials->adapter != NULL;
}

void trials_close(struct trials *trials)
{
    replace_worker(trials);
    target_close(&trials->target);
    free(trials->adapter);
}

/* Through the loader, so that what runs is just what `run` makes of the saved file. */
static bool load_sequence(const struct sequence *sequence, const char *name, struct suite *suite,
                          struct error *error)
{
    /* The path only says where to look for shaders first. */
    char *path = installed_path("share/d3dconform/cases/sequence");
    const struct sequence_case written = write_sequence(sequence, name, "");
    cJSON *json = parse_json(name, written.json, error);
    struct loader loader = {.suite = suite, .vocabulary = &all_steps};
    const bool ok = json && load_case_file(&loader, path, json, error);
    cJSON_Delete(json);
    free(written.json);
    free(path);
    return ok;
}

struct case_result run_trial(struct trials *trials, const struct sequence *sequence, const char *name)
{
    struct case_result result = {.outcome = STATUS_MISSING};
    if (trials->is_broken || interrupted())
        return result;
    struct suite suite = {0};
    struct answer answer;
    if (!load_sequence(sequence, name, &suite, &trials->error)) {
        trials->is_broken = true;
    } else if (ask_worker(trials, &(struct request){REQUEST_RUN, device, name, suite.cases[0].steps},
                          &answer)) {
        /* Ctrl-C reaches the worker too, and a lost server ends it. Neither is the driver's crash. */
        const bool is_lost = server_is_lost(&trials->workers);
        if (!interrupted() && (is_lost || answer.result.outcome == STATUS_MISSING)) {
            trials->is_broken = true;
            set_error(&trials->error, "%s", is_lost ? SERVER_LOST : answer.result.reason);
        } else if (!interrupted()) {
            result = answer.result;
            answer.result = (struct case_result){0};
        }
        answer_free(&answer);
    }
    suite_free(&suite);
    return result;
}
