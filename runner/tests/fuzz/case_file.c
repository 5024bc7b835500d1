/* Any bytes as a case file give cases or an error. */
#include "runner/load/case_file.h"
#include "runner/base/encoding.h"
#include "runner/base/files.h"
#include "runner/base/json.h"
#include "runner/execute/steps.h"
#include "runner/load/matrix/tables.h"
#include "runner/load/step_text.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const char *bytes, size_t count);

int LLVMFuzzerTestOneInput(const char *bytes, size_t count)
{
    static cJSON *tables;
    static struct setups setups;
    struct error error = {""};
    if (!tables) {
        char *folder = installed_path("share/d3dconform/expected/spec");
        tables = tables_load(folder, &error);
        char *setup_file = installed_path("share/d3dconform/cases/suite" SHARED_SETUPS_ENDING);
        if (!tables || !setups_add_file(&setups, setup_file, &error))
            exit((int)could_not_run(&error));
        free(setup_file);
        free(folder);
    }

    struct suite suite = {0};
    struct loader loader = {
        .suite = &suite, .vocabulary = &all_steps, .tables = tables, .shared_setups = &setups};
    char *text = decode_text("fuzz.json", bytes, count, &error);
    cJSON *file = text ? parse_json("fuzz.json", text, &error) : NULL;
    if (file && load_case_file(&loader, "fuzz.json", file, &error))
        cJSON_Delete(describe_steps(suite.cases[0].steps));
    else if (strncmp(error.message, "fuzz.json:", strlen("fuzz.json:")) != 0)
        abort();
    suite_free(&suite);
    cJSON_Delete(file);
    free(text);
    return 0;
}
