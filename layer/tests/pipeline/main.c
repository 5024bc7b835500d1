/*
 * Makes random calls on three contexts in enforce mode, and compares the layer's pipeline with the getters
 * after each. It then prints how often each rule was raised, so that a test can see what the calls reached,
 * and a hash of all that the pipelines had.
 *
 * With "keep", the layer leaves hazards in the driver, as in report mode. The getters then differ from the
 * pipeline, and asking them must not fill a slot that Windows has emptied.
 *
 * Usage: random_bindings LIBRARY SHADER-FOLDER SEED CALLS [keep]
 */
#include "d3dconform.h"
#include "layer/d3d11/confirm.h"
#include "layer/rules/catalogue.h"
#include "layer/tests/pipeline/random_bindings.h"

#include <stdio.h>
#include <stdlib.h>
#ifndef _WIN32
#include <dlfcn.h>
#endif

static unsigned raised[DC_RULE_COUNT];

static void count_finding(const struct d3dconform_finding *finding, void *user)
{
    (void)user;
    raised[dc_rule_named(finding->rule) - dc_rule(0)]++;
}

static PFN_D3D11_CREATE_DEVICE load_driver(const char *path)
{
#ifdef _WIN32
    char full_path[MAX_PATH];
    GetFullPathNameA(path, sizeof(full_path), full_path, NULL);
    HMODULE library = LoadLibraryExA(full_path, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    FARPROC symbol = library ? GetProcAddress(library, "D3D11CreateDevice") : NULL;
#else
    void *library = dlopen(path, RTLD_NOW);
    void *symbol = library ? dlsym(library, "D3D11CreateDevice") : NULL;
#endif
    PFN_D3D11_CREATE_DEVICE create;
    memcpy(&create, &symbol, sizeof(create));
    return create;
}

static bool start(struct program *program, const char *library)
{
    const struct d3dconform_options options = {D3DCONFORM_MODE_ENFORCE, count_finding, .callback_only = true};
    const D3D_FEATURE_LEVEL feature_level = D3D_FEATURE_LEVEL_11_0;
    const PFN_D3D11_CREATE_DEVICE create = load_driver(library);
    ID3D11Device *device = NULL;
    if (!create ||
        FAILED(create(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, &feature_level, 1, D3D11_SDK_VERSION, &device,
                      NULL, NULL)) ||
        !d3dconform_attach_d3d11(device, NULL, &options))
        return false;
    program->device = dc_query(device, &IID_ID3D11Device1);
    ID3D11Device1_GetImmediateContext1(program->device, &program->contexts[0]);
    for (size_t i = 1; i < CONTEXT_COUNT; i++)
        if (FAILED(ID3D11Device1_CreateDeferredContext1(program->device, 0, &program->contexts[i])))
            return false;
    for (enum object_kind kind = 0; kind < KIND_COUNT; kind++)
        for (UINT i = 0; i < CHOICES; i++)
            replace_object(program, kind, i);
    return true;
}

/* Returns the device's last count. */
static ULONG stop(const struct program *program)
{
    for (enum object_kind kind = 0; kind < KIND_COUNT; kind++)
        for (UINT i = 0; i < CHOICES; i++)
            dc_release(program->objects[kind][i]);
    dc_release(program->list);
    for (size_t i = 0; i < CONTEXT_COUNT; i++)
        dc_release(program->contexts[i]);
    return ID3D11Device1_Release(program->device);
}

static uint64_t history;

static void add_to_history(const struct dc_pipeline *pipeline)
{
    for (size_t i = 0; i < DC_SLOT_COUNT; i++) {
        const struct dc_record *record = pipeline->slots[i];
        history = dc_hash_number(history, record ? record->serial : pipeline->lost[i].serial << 32);
    }
}

static bool confirming_fills_no_slot(struct dc_context *context)
{
    bool was_full[DC_SLOT_COUNT];
    for (size_t i = 0; i < DC_SLOT_COUNT; i++)
        was_full[i] = context->pipeline.slots[i] != NULL;
    dc_confirm_groups(context, DC_ALL_GROUPS);
    for (enum dc_group group = 0; group < DC_GROUP_COUNT; group++) {
        /* wined3d ignores a call that gives a NULL constant buffer an invalid range. */
        if (group >= DC_GROUP_CONSTANT_BUFFERS && group < DC_GROUP_VERTEX_BUFFERS)
            continue;
        for (UINT slot = 0; slot < dc_layout_of(group).count; slot++) {
            if (dc_bound(&context->pipeline, group, slot) && !was_full[dc_layout_of(group).first + slot]) {
                printf("the getters filled slot %u of group %d\n", slot, group);
                return false;
            }
        }
    }
    return true;
}

static bool check_calls(struct program *program, unsigned long count, bool keeps_hazards)
{
    for (unsigned long i = 0; i < count; i++) {
        const UINT index = pick_below(program, 2) ? 0 : 1 + pick_below(program, CONTEXT_COUNT - 1);
        ID3D11DeviceContext1 *context = program->contexts[index];
        const char *name = make_random_call(program, context);
        struct dc_context *wrapper = dc_context_from_wrapper((void *)context);
        add_to_history(&wrapper->pipeline);
        /* The layer's own comparison would correct the pipeline, so it comes second. */
        const bool is_right = keeps_hazards ? i % 16 || confirming_fills_no_slot(wrapper)
                                            : pipeline_equals_getters(context) &&
                                                  (i % 16 || dc_confirm_groups(wrapper, DC_ALL_GROUPS));
        if (!is_right) {
            printf("the pipeline of context %u is wrong after call %lu, %s\n", index, i, name);
            return false;
        }
    }
    return true;
}

int main(int argc, char **argv)
{
    if (argc != 5 && argc != 6)
        return 2;
    static struct program program;
    program.shader_folder = argv[2];
    program.seed = strtoull(argv[3], NULL, 10);
    if (!start(&program, argv[1])) {
        printf("cannot make a device and its contexts with %s\n", argv[1]);
        return 2;
    }
    /* Report mode itself would also send the driver the invalid calls. */
    const bool keeps_hazards = argc == 6;
    dc_device_of(program.device)->enforces = !keeps_hazards;
    const bool is_right = check_calls(&program, strtoul(argv[4], NULL, 10), keeps_hazards);
    printf("history: %llx\n", (unsigned long long)history);
    for (enum dc_rule_id rule = 0; rule < DC_RULE_COUNT; rule++)
        if (raised[rule])
            printf("raised %s %u\n", dc_rule(rule)->id, raised[rule]);
    printf("references left: %lu\n", (unsigned long)stop(&program));
    return is_right ? 0 : 1;
}
