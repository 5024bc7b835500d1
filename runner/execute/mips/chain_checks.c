/* The checks that judge what GenerateMips made of a view. */
#include "runner/base/text.h"
#include "runner/execute/contents/contents.h"
#include "runner/execute/steps.h"
#include "runner/judge/mip_oracle.h"

#include <stdlib.h>

enum {
    /* D3D11.3 Functional Specification 7.18.16.1, and D3D10_SUBTEXEL_FRACTIONAL_BIT_COUNT. */
    WEIGHT_BITS = 8,
    WEIGHT_BITS_BEFORE_11 = 6,
    /* In a mip of fewer bytes, a correct filter could produce the old contents by chance. */
    MIN_CONCLUSIVE_SIZE = 8,
};

struct arguments {
    struct object *view;
    UINT reach;
};

struct chain {
    struct contents contents; /* The selection is the view's range. */
    struct mip_oracle oracle;
    bool is_cube;
    UINT support;
    bool recognised;
    bool broken[DC_RULE_COUNT]; /* Each rule is reported once. */
};

static bool read_chain(struct execution *execution, const struct arguments *arguments, struct chain *chain)
{
    const struct view_record *view = view_record(arguments->view);
    if (view->resource->kind != &texture_kind) {
        execution_reject(execution, "a view of a buffer has no mips to check");
        return false;
    }
    const struct selection range = {view->resource,
                                    view->format,
                                    {view->first_mip, view->mip_count, true},
                                    {view->first_slice, view->slice_count, true}};
    *chain = (struct chain){.is_cube = view->is_cube, .recognised = true};
    ID3D11Device *device = execution_device(execution)->d3d11;
    if (FAILED(ID3D11Device_CheckFormatSupport(device, view->format, &chain->support)))
        chain->support = 0;
    chain->oracle = (struct mip_oracle){
        .weight_bits = ID3D11Device_GetFeatureLevel(device) < D3D_FEATURE_LEVEL_11_0 ? WEIGHT_BITS_BEFORE_11
                                                                                     : WEIGHT_BITS,
        .reach = arguments->reach,
        .candidates = ALL_FILTERS,
    };
    return contents_read(execution, &range, &chain->contents);
}

static void report_wrong_mip(struct chain *chain, enum dc_rule_id rule, const char *cause,
                             enum mip_grade grade, UINT index, struct wrong_texel wrong)
{
    if (chain->broken[rule])
        return;
    chain->broken[rule] = true;
    const enum mip_filter filter = mip_likeliest_filter(&chain->oracle);
    const struct image parent = present_image(&chain->contents, index - 1);
    const struct image expected = mip_reduce(&parent, filter);
    char *reason = grade == MIP_OUT_OF_RANGE
                       ? format_string("the range around it in the mip above")
                       : format_string("from the %s filter of the mip above", mip_filter_name(filter));
    report_texel_mismatch(&chain->contents, &(struct texel_mismatch){.rule = dc_rule(rule),
                                                                     .cause = cause,
                                                                     .reason = reason,
                                                                     .index = index,
                                                                     .wrong = wrong,
                                                                     .expected = &expected});
    free(reason);
    free(expected.bytes);
}

static enum mip_grade grade_mip(struct chain *chain, UINT index, struct wrong_texel *wrong)
{
    const struct contents *contents = &chain->contents;
    const struct image parent = present_image(contents, index - 1), mip = present_image(contents, index);
    struct mip_pair pair = {&parent, &mip, {NULL}};
    struct image faces[DC_CUBE_FACES];
    const UINT mip_count = contents->description->mip_levels;
    const UINT own_face = (index / mip_count - contents->selection.slices.first) % DC_CUBE_FACES;
    for (UINT face = 0; chain->is_cube && face < DC_CUBE_FACES; face++) {
        faces[face] = present_image(contents, index - 1 - own_face * mip_count + face * mip_count);
        pair.parent_faces[face] = &faces[face];
    }
    return mip_grade(&chain->oracle, &pair, wrong);
}

static void judge_mip(struct chain *chain, UINT index)
{
    struct wrong_texel wrong, change;
    const enum mip_grade grade = grade_mip(chain, index, &wrong);
    if (grade == MIP_RECOGNISED)
        return;
    chain->recognised = false;

    const struct contents *contents = &chain->contents;
    const bool is_stale = contents->remembered[index] && !has_changed(contents, index, &change);
    const bool is_conclusive = subresource_at(contents->description, index).size >= MIN_CONCLUSIVE_SIZE;
    if (is_stale && (grade == MIP_OUT_OF_RANGE || is_conclusive)) {
        report_wrong_mip(chain, DC_RULE_MIPS_LEVELS_WRITTEN, "a level of the view still has its old texels",
                         grade, index, wrong);
    } else if (grade == MIP_OUT_OF_RANGE) {
        report_wrong_mip(chain, DC_RULE_MIPS_SOURCE_RANGE,
                         "a texel is outside the range of its neighbourhood in the level above", grade, index,
                         wrong);
    } else if (chain->support & D3D11_FORMAT_SUPPORT_SHADER_SAMPLE &&
               !chain->broken[DC_RULE_MIPS_LEVELS_WRITTEN]) {
        /* Some formats must have mips although the device need not be able to filter them. */
        report_wrong_mip(chain, DC_RULE_MIPS_KNOWN_FILTER, "a level fits none of the known filters", grade,
                         index, wrong);
    }
}

static void note_filter(const struct chain *chain)
{
    struct execution *execution = chain->contents.execution;
    char *filters = mip_filters_seen(&chain->oracle);
    /* A reach of 0 is for ramps, on which filters are too alike to be named. */
    const bool is_conclusive = chain->oracle.reach > 0 || !chain->oracle.met_odd_size;
    if (!chain->recognised)
        execution_note(execution, "filter", "unrecognised");
    else if (filters && is_conclusive)
        execution_note(execution, "filter", "%s", filters);
    free(filters);
}

static void judge_chain(struct chain *chain)
{
    const struct contents *contents = &chain->contents;
    if (contents->selection.mips.count < 2) {
        execution_reject(contents->execution,
                         "a view of one mip has nothing to generate: check \"unchanged\"");
        return;
    }
    chain->oracle.codes = code_table_make(contents->format);
    for (UINT index = 0; index < subresource_count(contents->description); index++) {
        const bool is_in_view = is_selected(contents, index);
        if (is_in_view && index % contents->description->mip_levels != contents->selection.mips.first) {
            judge_mip(chain, index);
        } else if (!chain->broken[DC_RULE_MIPS_VIEW_RANGE]) {
            chain->broken[DC_RULE_MIPS_VIEW_RANGE] =
                report_if_changed(contents, index, dc_rule(DC_RULE_MIPS_VIEW_RANGE),
                                  is_in_view ? "the view's first level has changed"
                                             : "a subresource outside the view has changed");
        }
    }
    note_filter(chain);
    code_table_free(&chain->oracle.codes);
}

static void run_generated(struct execution *execution, const void *arguments)
{
    struct chain chain;
    if (!read_chain(execution, arguments, &chain))
        return;
    judge_chain(&chain);
    free_texture_bytes(&chain.contents.present);
}

static void run_as_advertised(struct execution *execution, const void *arguments)
{
    struct chain chain;
    if (!read_chain(execution, arguments, &chain))
        return;
    const bool is_advertised = chain.support & D3D11_FORMAT_SUPPORT_MIP_AUTOGEN;
    execution_note(execution, "MIP_AUTOGEN", "%s", is_advertised ? "set" : "clear");
    if (is_advertised)
        judge_chain(&chain);
    else
        check_unchanged(&chain.contents);
    free_texture_bytes(&chain.contents.present);
}

static const struct field fields[] = {
    {"check", MEMBER(struct arguments, view), FIELD_OBJECT, .required = true,
     .object_kind = &shader_view_kind},
    {NAMED(struct arguments, reach), .default_value = 1, .max = 4},
    {0},
};

static const enum dc_rule_id rules[] = {DC_RULE_MIPS_LEVELS_WRITTEN, DC_RULE_MIPS_VIEW_RANGE,
                                        DC_RULE_MIPS_SOURCE_RANGE, DC_RULE_MIPS_KNOWN_FILTER, DC_RULE_COUNT};

static const struct step_type generated_step = {
    CHECK_STEP("generated"),
    .about =
        "Each mip of the view after its first is a reduction of the one above, and all else is unchanged. "
        "A filter may read `reach` texels past those that a new texel covers.",
    .fields = fields,
    .arguments_size = sizeof(struct arguments),
    .rules = rules,
    .run = run_generated,
};

static const struct step_type as_advertised_step = {
    CHECK_STEP("as-advertised"),
    .about = "The view is `generated` if its format has MIP_AUTOGEN, and `unchanged` if not.",
    .fields = fields,
    .arguments_size = sizeof(struct arguments),
    .rules = rules,
    .run = run_as_advertised,
};

const struct step_type *const mip_chain_steps[] = {&generated_step, &as_advertised_step, NULL};
