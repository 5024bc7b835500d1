/* What the layer writes, where, and how its settings change that. */
#include "layer/d3d11/attach.h"
#include "layer/hook/call.h"
#include "layer/rules/catalogue.h"
#include "layer/tests/harness/harness.h"
#include "layer/tests/mock/engine.h"

#include <cJSON.h>
#include <iconv.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void capture_stderr(void)
{
    ck_assert_ptr_nonnull(freopen("stderr", "w", stderr));
}

/* Converting to UTF-16 refuses surrogates and values past U+10FFFF, as well as malformed sequences. */
static void assert_utf8(const char *path)
{
    char *text = (char *)read_test_file(path);
    size_t unread = strlen(text), room = 2 * unread;
    char *converted = malloc(room), *end = converted;
    iconv_t converter = iconv_open("UTF-16LE", "UTF-8");
    iconv(converter, &text, &unread, &end, &room);
    ck_assert_msg(unread == 0, "%s is not UTF-8 at: %.20s", path, text);
    iconv_close(converter);
    free(converted);
}

static struct engine start(const struct d3dconform_options *options)
{
    return start_engine((struct mock_options){0}, options);
}

/* One device's life, with one error in it and one warning, mips.single-level. */
static void run(const struct d3dconform_options *options)
{
    const struct engine engine = start(options);
    generate_integer_mips(engine, "terrain", 1);
    const D3D11_SHADER_RESOURCE_VIEW_DESC top = {plain_texture.Format, D3D11_SRV_DIMENSION_TEXTURE2D,
                                                 .Texture2D = {0, 1}};
    ID3D11Texture2D *texture = NULL;
    ID3D11ShaderResourceView *view = NULL;
    ID3D11Device_CreateTexture2D(engine.device, &plain_texture, NULL, &texture);
    ID3D11Device_CreateShaderResourceView(engine.device, (ID3D11Resource *)texture, &top, &view);
    ID3D11DeviceContext_GenerateMips(engine.context, view);
    dc_release(view);
    dc_release(texture);
    stop_engine(engine);
}

static unsigned occurrences(const char *path, const char *part)
{
    unsigned count = 0;
    for (const char *text = read_test_file(path); (text = strstr(text, part)); text++)
        count++;
    return count;
}

/* Checks that each line is an object with the keys that scripts rely on, and adds up a rule's counts. */
static double json_total(const char *path, const char *rule)
{
    double total = 0;
    for (const char *text = read_test_file(path); *text; text++) {
        cJSON *line = cJSON_ParseWithOpts(text, &text, false);
        ck_assert_msg(line && *text == '\n', "not a line of JSON: %.200s", text);
        const char *type = cJSON_GetStringValue(cJSON_GetObjectItem(line, "type"));
        ck_assert(type && cJSON_IsString(cJSON_GetObjectItem(line, "message")));
        const bool counts = strstr("finding repeats problem", type);
        static const char *const keys[] = {"rule", "severity", "call", "count"};
        for (size_t i = 0; i < COUNT_OF(keys); i++)
            ck_assert_int_eq(cJSON_HasObjectItem(line, keys[i]), counts);
        if (counts && strcmp(cJSON_GetObjectItem(line, "rule")->valuestring, rule) == 0)
            total += cJSON_GetObjectItem(line, "count")->valuedouble;
        cJSON_Delete(line);
    }
    return total;
}

static void count_finding(const struct d3dconform_finding *finding, void *count)
{
    (void)finding;
    ++*(unsigned *)count;
}

START_TEST(a_finding_says_what_where_and_how_to_fix_it)
{
    setenv("D3DCONFORM_LOG", "\"my l\u00f6g\" ", 1);
    setenv("D3DCONFORM_JSON", "json", 1);
    run(NULL);
    const char *text = read_test_file("stderr");
    ck_assert_str_eq(read_test_file("my l\u00f6g"), text);
    assert_contains(text, "active on Direct3D 11 at feature level 11_0 (device 1, report mode); driver ");
    assert_contains(
        text, "\nd3dconform: error: mips.view-format: ID3D11DeviceContext::GenerateMips on \"terrain\": ");
    assert_contains(text, "R8G8B8A8_UINT");
    assert_contains(text, ". The call will do nothing. Fix: ");
    assert_contains(text, dc_rule_named("mips.view-format")->fix);
    assert_contains(text, "summary of device 1: 1 error, 1 warning, 0 info\n");
    ck_assert(json_total("json", "mips.view-format") == 1);
    assert_contains(read_test_file("json"),
                    "\"severity\":\"error\",\"call\":\"ID3D11DeviceContext::GenerateMips\"");
    assert_contains(read_test_file("json"), "\"object\":\"terrain\"");
}
END_TEST

START_TEST(callback_only_ignores_the_environment)
{
    setenv("D3DCONFORM_LOG", "log", 1);
    setenv("D3DCONFORM_MUTE", "*", 1);
    unsigned count = 0;
    run(&(struct d3dconform_options){.callback = count_finding, .user = &count, .callback_only = true});
    ck_assert_uint_eq(count, 2);
    ck_assert_str_eq(read_test_file("stderr"), "");
    ck_assert_int_ne(access("log", F_OK), 0);
}
END_TEST

static const struct {
    const char *variable;
    const char *value;
    struct d3dconform_options same_in_code;
    const char *shown;
    const char *hidden;
} settings[] = {
    {"D3DCONFORM_MUTE",
     "mips.view-format",
     {.mute = "mips.view-format"},
     "0 errors, 1 warning",
     "error: mips.view-format"},
    {"D3DCONFORM_MUTE", " MIPS.*-Level ,msaa;\r\n", {.mute = "*single*"}, "1 error, 0 warnings", "ignoring"},
    {"D3DCONFORM_MUTE", "mips", {.mute = "*"}, "0 errors, 0 warnings", "ignoring"},
    {"D3DCONFORM_MUTE",
     "mip,mips.single-level",
     {.mute = "mip *level"},
     "ignoring \"mip\"",
     "warning: mips.single-level"},
    {"D3DCONFORM_SEVERITY",
     "Error",
     {.least_severity = D3DCONFORM_SEVERITY_ERROR},
     "view-format",
     "single-level"},
    {"D3DCONFORM_MODE", "ENFORCE ", {.mode = D3DCONFORM_MODE_ENFORCE}, "enforce mode", "ignoring"},
    {"D3DCONFORM_MODE", "\"enforce\" ", {.mode = D3DCONFORM_MODE_ENFORCE}, "enforce mode", "ignoring"},
    {"D3DCONFORM_MODE", "\"\"", {0}, "report mode", "ignoring"},
    {"D3DCONFORM_MUTE", "\"msaa\", \"mips\"", {.mute = "mips"}, "0 errors, 0 warnings", "ignoring"},
    {"D3DCONFORM_LEVEL", "0xb", {.portability_level = 11}, "ignoring \"0xb\"", "portability to"},
    {"D3DCONFORM_MODE", " ", {0}, "report mode", "ignoring"},
    {"D3DCONFORM_LEVEL",
     "9.1",
     {.portability_level = D3D_FEATURE_LEVEL_9_1},
     "warning: portability.",
     "ignoring"},
};

START_TEST(code_can_set_what_the_environment_can)
{
    struct d3dconform_options options = settings[_i].same_in_code;
    options.log_path = "code";
    options.quiet = true;
    run(&options);
    setenv(settings[_i].variable, settings[_i].value, 1);
    setenv("D3DCONFORM_LOG", "environment", 1);
    setenv("D3DCONFORM_QUIET", "on", 1);
    run(&(struct d3dconform_options){.log_path = "code"});

    static const char *const logs[] = {"code", "environment"};
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        assert_contains(read_test_file(logs[i]), settings[_i].shown);
        assert_lacks(read_test_file(logs[i]), settings[_i].hidden);
        ck_assert_uint_eq(occurrences(logs[i], "active"), 1);
    }
    assert_lacks(read_test_file("stderr"), "active");
}
END_TEST

static const char *const bad_settings[][3] = {
    {"D3DCONFORM_MODE", "strict", "\"strict\" in D3DCONFORM_MODE: it is not one of report, enforce\n"},
    {"D3DCONFORM_LEVEL", "11", "\"11\" in D3DCONFORM_LEVEL: it is not one of 9_1, 9_2"},
    {"D3DCONFORM_BREAK", "%s\033", "\"%s\\u001b\" in D3DCONFORM_BREAK"},
    {"D3DCONFORM_REPEATS", "-1", "\"-1\" in D3DCONFORM_REPEATS"},
    {"D3DCONFORM_REPEATS", "99999999999999999999", "9\" in D3DCONFORM_REPEATS"},
    {"D3DCONFORM_LOG", "no/folder", "cannot write to \"no/folder\": No such file or directory"},
    {"D3DCONFORM_JSON", "/dev/full", "cannot write to \"/dev/full\": No space left on device"},
    {"D3DCONFORM_MOED", "enforce", "\"D3DCONFORM_MOED\": did you mean D3DCONFORM_MODE?"},
    {"D3D_CONFORM_LEVEL", "9_1", "did you mean D3DCONFORM_LEVEL?"},
    {"d3dconform_driver", "dxvk", "did you mean D3DCONFORM_DRIVER?"},
    {"D3DCONFORM_REPEAT", "all", "did you mean D3DCONFORM_REPEATS?"},
    {"D3DCONFORM_PORTABILITY_LEVEL", "9_1", "did you mean D3DCONFORM_LEVEL?"},
};

START_TEST(a_bad_setting_is_reported_once_and_findings_still_come)
{
    setenv(bad_settings[_i][0], bad_settings[_i][1], 1);
    const struct d3dconform_options options = {.quiet = strstr(bad_settings[_i][2], "cannot write")};
    run(&options);
    run(&options);
    ck_assert_uint_eq(occurrences("stderr", bad_settings[_i][2]), 1);
    ck_assert_uint_eq(occurrences("stderr", "error: mips.view-format"), 2);
}
END_TEST

START_TEST(variables_that_are_not_settings_are_left_alone)
{
    static const char *const names[] = {"D3DCONFORM_ROOT", "D3DCONFORM_HOME", "D3DCONFORM_LOG_DIR",
                                        "D3DCONFORM_LOGS", "D3DCONFORM_LOG"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        setenv(names[i], "log", 1);
    run(&(struct d3dconform_options){.json_path = "json"});
    ck_assert(json_total("json", "layer.problem") == 0);
}
END_TEST

START_TEST(a_problem_reaches_every_log_once)
{
    setenv("D3DCONFORM_MODE", "strict", 1);
    for (int i = 0; i < 4; i++)
        run(&(struct d3dconform_options){.json_path = i % 2 ? "odd" : "even"});
    ck_assert(json_total("odd", "layer.problem") == 1 && json_total("even", "layer.problem") == 1);

    setenv("D3DCONFORM_JSON", "json", 1);
    dc_output_problem(NULL, "there is no device");
    ck_assert(json_total("json", "layer.problem") == 1);
}
END_TEST

/* "api,binding,...": every family of rules but those of Direct3D 12. */
static const char *d3d11_families(void)
{
    static char list[1024];
    for (int i = 0; i < DC_RULE_COUNT; i++) {
        const char *id = dc_rule((enum dc_rule_id)i)->id;
        char item[64];
        snprintf(item, sizeof(item), ",%.*s,", (int)strcspn(id, "."), id);
        const size_t used = strlen(list);
        if (!strstr(list, item) && !strstr(",d3d12,minmip,", item))
            snprintf(list + used, sizeof(list) - used, "%s", used ? item + 1 : item);
    }
    list[strlen(list) - 1] = '\0';
    return list + 1;
}

START_TEST(muting_every_error_of_the_devices_api_is_a_problem)
{
    run(&(struct d3dconform_options){.json_path = "other", .mute = "d3d12,minmip,mips"});
    ck_assert(json_total("other", "layer.problem") == 0);
    assert_contains(read_test_file("other"), "\"muted\":\"d3d12,minmip,mips\"");
    run(&(struct d3dconform_options){.json_path = "own", .mute = d3d11_families()});
    ck_assert(json_total("own", "layer.problem") == 1);
}
END_TEST

START_TEST(an_engine_that_takes_the_findings_from_the_drop_in_dlls_log_is_a_problem)
{
    setenv("D3DCONFORM_JSON", "json", 1);
    for (int callback_only = 0; callback_only <= 1; callback_only++) {
        ID3D11Device *device = mock_create((struct mock_options){0});
        ck_assert(dc_d3d11_attach_drop_in(device, NULL, 0, NULL));
        d3dconform_attach_d3d11(device, NULL, &(struct d3dconform_options){.callback_only = callback_only});
        dc_release(device);
        ck_assert(json_total("json", "layer.problem") == callback_only);
    }
}
END_TEST

START_TEST(a_relative_log_stays_where_it_began)
{
    setenv("D3DCONFORM_JSON", "json", 1);
    setenv("D3DCONFORM_LOG", "log", 1);
    run(NULL);
    ck_assert(mkdir("data", 0700) == 0 && chdir("data") == 0);
    run(NULL);
    ck_assert_int_eq(chdir(".."), 0);
    ck_assert(json_total("json", "mips.view-format") == 2);
    ck_assert_uint_eq(occurrences("log", "summary"), 2);
}
END_TEST

START_TEST(a_line_that_another_process_left_cut_is_ended_first)
{
    const struct engine engine = start(&(struct d3dconform_options){.json_path = "json"});
    FILE *other = fopen("json", "ab");
    ck_assert(other && fputs("cut", other) >= 0 && fclose(other) == 0);
    stop_engine(engine);
    assert_contains(read_test_file("json"), "}\ncut\n{\"type\":\"summary\"");
}
END_TEST

START_TEST(repeats_are_held_back_and_counted_without_hiding_other_objects)
{
    unsigned heard = 0;
    setenv("D3DCONFORM_REPEATS", "3", 1);
    const struct engine engine =
        start(&(struct d3dconform_options){.callback = count_finding, .user = &heard, .json_path = "json"});
    generate_integer_mips(engine, "first", 100);
    ck_assert_uint_eq(occurrences("stderr", "\"first\""), 3);
    ck_assert_uint_eq(occurrences("stderr", "repeat limit of 3"), 1);
    for (char name[] = "A"; name[0] <= 'Z'; name[0]++)
        generate_integer_mips(engine, name, 1);
    stop_engine(engine);

    /* One stack has room for 20 objects, and the others share a repeat limit. */
    ck_assert_uint_eq(occurrences("stderr", "error: "), 3 + 20 + 3);
    ck_assert_uint_eq(occurrences("stderr", "too many different findings at one call site"), 1);
    assert_contains(read_test_file("stderr"), "mips.view-format was raised 126 times, 100 of them not shown");
    assert_contains(read_test_file("stderr"), "126 errors");
    ck_assert(json_total("json", "mips.view-format") == 126);
    ck_assert_uint_eq(heard, 126);
}
END_TEST

START_TEST(any_name_stays_on_one_line_of_utf8)
{
    static const char pieces[][5] = {"\"",       "\\",       "\n",       "\033",
                                     "%n",       "\xff",     "\xc2\x9b", "\xed\xa0\x80",
                                     "\xc0\xaf", "\xf0\x9f", "\u00e9",   "\U0001f600"};
    const struct engine engine =
        start(&(struct d3dconform_options){.json_path = "json", .repeat_limit = D3DCONFORM_NO_LIMIT});
    uint64_t seed = 6;
    for (int i = 0; i < 60; i++) {
        char name[4096];
        char *end = name;
        for (uint32_t left = 1 + random_below(&seed, 1000); left > 0; left--)
            end = stpcpy(
                end, pieces[i < (int)COUNT_OF(pieces) ? (uint32_t)i : random_below(&seed, COUNT_OF(pieces))]);
        generate_integer_mips(engine, name, 1);
    }
    stop_engine(engine);
    ck_assert(json_total("json", "mips.view-format") == 60);
    ck_assert_uint_eq(occurrences("stderr", "\n"), 62);
    ck_assert_uint_eq(occurrences("stderr", "\033") + occurrences("stderr", "\xc2\x9b"), 0);
    assert_contains(read_test_file("stderr"), "on \"\u00e9");
    assert_utf8("json");
    assert_utf8("stderr");
}
END_TEST

static int wait_for_child(void)
{
    int status = 0;
    ck_assert_int_gt(wait(&status), 0);
    return status;
}

START_TEST(processes_share_a_log_and_sum_up_at_exit)
{
    write_test_file("log", "from an earlier run\n");
    const struct d3dconform_options options = {
        .log_path = "log", .json_path = "json", .quiet = true, .repeat_limit = 100};
    for (int i = 0; i < 4; i++) {
        if (fork() == 0) {
            static struct engine never_released[2];
            for (size_t j = 0; j < COUNT_OF(never_released); j++)
                generate_integer_mips(never_released[j] = start(&options), "shared", 150);
            exit(0);
        }
    }
    for (int i = 0; i < 4; i++)
        ck_assert_int_eq(wait_for_child(), 0);
    ck_assert(json_total("json", "mips.view-format") == 8 * 150);
    ck_assert_uint_eq(occurrences("log", "\nd3dconform: error: "), 800);
    ck_assert_uint_eq(occurrences("log", ": 150 errors"), 8);
    assert_contains(read_test_file("log"), "from an earlier run\n");
}
END_TEST

START_TEST(a_forked_child_does_not_sum_up_its_parents_device)
{
    static struct engine engine;
    engine = start(&(struct d3dconform_options){.json_path = "json"});
    if (fork() == 0)
        exit(0);
    ck_assert_int_eq(wait_for_child(), 0);
    stop_engine(engine);
    ck_assert_uint_eq(occurrences("json", "\"summary\""), 1);
}
END_TEST

START_TEST(an_error_is_written_before_it_breaks)
{
    setenv("D3DCONFORM_BREAK", "1", 1);
    run(&(struct d3dconform_options){.mute = "mips.view-format"});
    if (fork() == 0) {
        run(&(struct d3dconform_options){.json_path = "json"});
        exit(0);
    }
    ck_assert_int_eq(WTERMSIG(wait_for_child()), SIGTRAP);
    ck_assert(json_total("json", "mips.view-format") == 1);
}
END_TEST

static void end_process(const struct d3dconform_finding *finding, void *user)
{
    (void)finding, (void)user;
    _exit(0);
}

START_TEST(a_callback_that_ends_the_process_leaves_all_of_the_calls_findings)
{
    const struct d3dconform_options options = {.callback = end_process, .json_path = "json"};
    if (fork() == 0) {
        struct dc_call call;
        dc_call_init(&call, DC_METHOD_GenerateMips, dc_device_of(start(&options).device), NULL);
        dc_findings_add(&call.findings, DC_RULE_MIPS_RESOURCE_FLAGS, "first");
        dc_findings_add(&call.findings, DC_RULE_MIPS_VIEW_FORMAT, "second");
        dc_call_report(&call);
        abort();
    }
    ck_assert_int_eq(wait_for_child(), 0);
    ck_assert(json_total("json", "mips.view-format") == 1);
}
END_TEST

START_TEST(checks_without_a_device_share_one_output)
{
    for (int i = 0; i < 7; i++) {
        struct dc_call call;
        dc_call_init(&call, DC_METHOD_GenerateMips, NULL, NULL);
        dc_findings_add(&call.findings, DC_RULE_MIPS_NULL_VIEW, "no view");
        dc_call_report(&call);
    }
    ck_assert_uint_eq(occurrences("stderr", "active"), 1);
    ck_assert_uint_eq(occurrences("stderr", "mips.null-view: ID3D11DeviceContext::GenerateMips: no view."),
                      5);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, capture_stderr, NULL);
    tcase_add_test(tests, a_finding_says_what_where_and_how_to_fix_it);
    tcase_add_test(tests, callback_only_ignores_the_environment);
    tcase_add_loop_test(tests, code_can_set_what_the_environment_can, 0, COUNT_OF(settings));
    tcase_add_loop_test(tests, a_bad_setting_is_reported_once_and_findings_still_come, 0,
                        COUNT_OF(bad_settings));
    tcase_add_test(tests, variables_that_are_not_settings_are_left_alone);
    tcase_add_test(tests, a_problem_reaches_every_log_once);
    tcase_add_test(tests, muting_every_error_of_the_devices_api_is_a_problem);
    tcase_add_test(tests, an_engine_that_takes_the_findings_from_the_drop_in_dlls_log_is_a_problem);
    tcase_add_test(tests, a_relative_log_stays_where_it_began);
    tcase_add_test(tests, a_line_that_another_process_left_cut_is_ended_first);
    tcase_add_test(tests, a_forked_child_does_not_sum_up_its_parents_device);
    tcase_add_test(tests, repeats_are_held_back_and_counted_without_hiding_other_objects);
    tcase_add_test(tests, any_name_stays_on_one_line_of_utf8);
    tcase_add_test(tests, processes_share_a_log_and_sum_up_at_exit);
    tcase_add_test(tests, an_error_is_written_before_it_breaks);
    tcase_add_test(tests, a_callback_that_ends_the_process_leaves_all_of_the_calls_findings);
    tcase_add_test(tests, checks_without_a_device_share_one_output);
}
