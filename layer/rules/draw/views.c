/* A stage's shader resource views and UAVs, against its shader's declarations and instructions. */
#include "layer/rules/draw/parts.h"

/* A view that lacks something which the shader needs. */
struct mismatch {
    struct dc_draw_check *check;
    enum dc_stage stage;
    bool is_uav;
    const struct dc_view_need *need;
    const struct dc_view_record *view;
};

/* All stages of a pipeline share its UAV slots. */
#define VIEW_PARAMETER(mismatch, tag)                                                                        \
    ((mismatch)->is_uav ? "UnorderedAccessViews[]" tag                                                       \
                        : DC_STAGE_PARAMETER((mismatch)->stage, "ShaderResources[]" tag))

/* The start of each message, and its arguments. */
#define SHADER_AND_SLOT "the %s shader %s %c%u"
#define SHADER_AND_SLOT_OF(mismatch, verb)                                                                   \
    dc_stage_name((mismatch)->stage), verb, (mismatch)->is_uav ? 'u' : 't', (mismatch)->need->slot

static struct dc_location locate(const struct mismatch *mismatch, const char *parameter)
{
    return (struct dc_location){parameter,
                                mismatch->need->slot,
                                {mismatch->view->base.object, mismatch->view->resource->base.object,
                                 dc_shader_object(mismatch->check->pipeline, mismatch->stage)}};
}

/* A mismatch is an error only if the shader cannot pass by all of the `uses` that it spoils. */
static enum dc_rule_id rule_for(const struct mismatch *mismatch, uint64_t uses, enum dc_rule_id rule)
{
    return mismatch->need->declared.unconditional_uses & uses ? rule : DC_RULE_DRAW_CONDITIONAL_MISMATCH;
}

static const struct dimension {
    const char *name;
    uint8_t plain; /* The same dimension without slices or samples. */
    bool is_array, is_multisampled;
} dimensions[] = {
    [DC_DECLARED_NOTHING] = {"view of an unknown dimension", DC_DECLARED_NOTHING, false, false},
    [DC_DECLARED_BUFFER] = {"typed buffer", DC_DECLARED_BUFFER, false, false},
    [DC_DECLARED_RAW_BUFFER] = {"raw buffer", DC_DECLARED_BUFFER, false, false},
    [DC_DECLARED_STRUCTURED_BUFFER] = {"structured buffer", DC_DECLARED_BUFFER, false, false},
    [DC_DECLARED_TEXTURE1D] = {"Texture1D", DC_DECLARED_TEXTURE1D, false, false},
    [DC_DECLARED_TEXTURE1DARRAY] = {"Texture1DArray", DC_DECLARED_TEXTURE1D, true, false},
    [DC_DECLARED_TEXTURE2D] = {"Texture2D", DC_DECLARED_TEXTURE2D, false, false},
    [DC_DECLARED_TEXTURE2DARRAY] = {"Texture2DArray", DC_DECLARED_TEXTURE2D, true, false},
    [DC_DECLARED_TEXTURE2DMS] = {"Texture2DMS", DC_DECLARED_TEXTURE2D, false, true},
    [DC_DECLARED_TEXTURE2DMSARRAY] = {"Texture2DMSArray", DC_DECLARED_TEXTURE2D, true, true},
    [DC_DECLARED_TEXTURE3D] = {"Texture3D", DC_DECLARED_TEXTURE3D, false, false},
    [DC_DECLARED_TEXTURECUBE] = {"TextureCube", DC_DECLARED_TEXTURECUBE, false, false},
    [DC_DECLARED_TEXTURECUBEARRAY] = {"TextureCubeArray", DC_DECLARED_TEXTURECUBE, true, false},
};

/* The specification goes by the number of slices and samples, and not by the name of the view's dimension. */
static bool is_equivalent(const struct dimension *declared, const struct dc_view_summary *view)
{
    const struct dimension *bound = &dimensions[view->dimension];
    return declared->plain == bound->plain && declared->plain != DC_DECLARED_BUFFER &&
           (declared->is_array || !bound->is_array || view->has_one_slice) &&
           (declared->is_multisampled ? bound->is_multisampled : view->size == 1);
}

/* Returns false if the view is of another kind altogether, so that nothing else can be compared. */
static bool check_dimension(const struct mismatch *mismatch)
{
    const struct dc_view_summary *view = &mismatch->view->summary;
    const unsigned dimension = mismatch->need->declared.dimension;
    if (dimension == view->dimension)
        return true;
    const struct dimension *declared = &dimensions[dimension], *bound = &dimensions[view->dimension];
    const char *parameter = VIEW_PARAMETER(mismatch, "#dimension");
    enum dc_rule_id rule = rule_for(mismatch, UINT64_MAX, DC_RULE_DRAW_VIEW_DIMENSION);
    if (is_equivalent(declared, view)) {
        rule = DC_RULE_DRAW_EQUIVALENT_DIMENSION;
    } else if (declared->plain == DC_DECLARED_BUFFER && bound->plain == DC_DECLARED_BUFFER) {
        rule = rule_for(mismatch, UINT64_MAX, DC_RULE_DRAW_BUFFER_KIND);
        parameter = dimension == DC_DECLARED_RAW_BUFFER && view->dimension == DC_DECLARED_BUFFER
                        ? VIEW_PARAMETER(mismatch, "#raw")
                        : VIEW_PARAMETER(mismatch, "#kind");
    }
    const struct dc_location location = locate(mismatch, parameter);
    dc_draw_finding(mismatch->check, rule, &location, SHADER_AND_SLOT " as a %s, and the bound view is a %s",
                    SHADER_AND_SLOT_OF(mismatch, "declares"), declared->name, bound->name);
    return rule == DC_RULE_DRAW_EQUIVALENT_DIMENSION;
}

static void check_size(const struct mismatch *mismatch)
{
    const uint32_t declared = mismatch->need->size, bound = mismatch->view->summary.size;
    if (!declared || declared == bound)
        return;
    const bool is_stride = mismatch->need->declared.dimension == DC_DECLARED_STRUCTURED_BUFFER;
    const struct dc_location location = locate(mismatch, is_stride ? VIEW_PARAMETER(mismatch, "#stride")
                                                                   : VIEW_PARAMETER(mismatch, "#samples"));
    dc_draw_finding(
        mismatch->check,
        rule_for(mismatch, UINT64_MAX, is_stride ? DC_RULE_DRAW_STRUCTURE_STRIDE : DC_RULE_DRAW_SAMPLE_COUNT),
        &location, SHADER_AND_SLOT " with %u %s, and the bound %s %u",
        SHADER_AND_SLOT_OF(mismatch, "declares"), declared, is_stride ? "bytes in each structure" : "samples",
        is_stride ? "buffer has StructureByteStride" : "texture has", bound);
}

/* Returns false if the shader takes floats for integers, or integers for anything else. */
static bool check_return_type(const struct mismatch *mismatch)
{
    static const char *const names[] = {[DC_RETURN_UNORM] = "unorm float",
                                        [DC_RETURN_SNORM] = "snorm float",
                                        [DC_RETURN_SINT] = "int",
                                        [DC_RETURN_UINT] = "uint",
                                        [DC_RETURN_FLOAT] = "float"};
    const struct dc_view_summary *view = &mismatch->view->summary;
    const struct dc_declared_resource *declared = &mismatch->need->declared;
    if ((mismatch->need->abilities & ~view->abilities) < DC_ABILITY_RETURN(0))
        return true;
    const bool are_both_floats = !view->is_integer && declared->return_type != DC_RETURN_SINT &&
                                 declared->return_type != DC_RETURN_UINT;
    const enum dc_rule_id rule =
        are_both_floats && !(declared->uses & DC_USE_TYPED_LOAD)
            ? DC_RULE_DRAW_UAV_NORMALIZATION
            : rule_for(mismatch, are_both_floats ? DC_USE_TYPED_LOAD : ~(uint64_t)DC_USE_OTHER,
                       DC_RULE_DRAW_RETURN_TYPE);
    const struct dc_location location = locate(mismatch, VIEW_PARAMETER(mismatch, "#type"));
    dc_draw_finding(mismatch->check, rule, &location,
                    SHADER_AND_SLOT " with elements of type %s, and the bound view has Format %s",
                    SHADER_AND_SLOT_OF(mismatch, "declares"), names[declared->return_type],
                    dc_format_name(view->format));
    return are_both_floats;
}

/* A format that cannot be filtered can still be sampled at a point. The default sampler filters. */
static bool is_sampled_only_at_points(const struct mismatch *mismatch)
{
    const enum dc_group group = dc_stage_group(DC_GROUP_SAMPLERS, mismatch->stage);
    for (uint32_t slots = mismatch->need->declared.sampler_mask; slots; slots &= slots - 1) {
        const struct dc_sampler_record *sampler = (const struct dc_sampler_record *)dc_bound(
            mismatch->check->pipeline, group, dc_lowest_bit(slots));
        if (!sampler || sampler->desc.Filter != D3D11_FILTER_MIN_MAG_MIP_POINT)
            return false;
    }
    return true;
}

struct operation {
    enum dc_resource_use use;
    const char *verb;
    const char *support; /* What CheckFormatSupport or D3D11_FEATURE_FORMAT_SUPPORT2 calls it. */
    const char *parameters[DC_STAGE_COUNT];
};

#define READ(tag) DC_STAGE_PARAMETERS("ShaderResources[]" tag)
static const struct operation read_operations[] = {
    {DC_USE_SAMPLE, "filters", "SHADER_SAMPLE", READ("#sample")},
    {DC_USE_SAMPLE_COMPARISON, "samples with a comparison from", "SHADER_SAMPLE_COMPARISON",
     READ("#compare")},
    {DC_USE_GATHER, "gathers from", "SHADER_GATHER", READ("#gather")},
    {DC_USE_GATHER_COMPARISON, "gathers with a comparison from", "SHADER_GATHER_COMPARISON", READ("#gather")},
    {DC_USE_TYPED_LOAD, "loads from", "SHADER_LOAD", READ("#load")},
    {0},
};
static const struct operation multisampled_operations[] = {
    {DC_USE_TYPED_LOAD, "loads samples from", "MULTISAMPLE_LOAD", READ("#multisample")},
    {0},
};

/* clang-format off */
#define UNORDERED(tag) {"UnorderedAccessViews[]" tag}
/* clang-format on */
static const struct operation unordered_operations[] = {
    {DC_USE_TYPED_LOAD, "loads from", "UAV_TYPED_LOAD", UNORDERED("#load")},
    {DC_USE_TYPED_STORE, "stores to", "UAV_TYPED_STORE", UNORDERED("#store")},
    {DC_USE_ATOMIC_ADD, "adds atomically to", "UAV_ATOMIC_ADD", UNORDERED("#add")},
    {DC_USE_ATOMIC_BITWISE, "changes bits atomically in", "UAV_ATOMIC_BITWISE_OPS", UNORDERED("#bitwise")},
    {DC_USE_ATOMIC_COMPARE, "compares and stores atomically to",
     "UAV_ATOMIC_COMPARE_STORE_OR_COMPARE_EXCHANGE", UNORDERED("#compare")},
    {DC_USE_ATOMIC_EXCHANGE, "exchanges atomically with", "UAV_ATOMIC_EXCHANGE", UNORDERED("#exchange")},
    {DC_USE_ATOMIC_SIGNED_MIN_MAX, "takes an atomic minimum or maximum in", "UAV_ATOMIC_SIGNED_MIN_OR_MAX",
     UNORDERED("#signed")},
    {DC_USE_ATOMIC_UNSIGNED_MIN_MAX, "takes an atomic minimum or maximum in",
     "UAV_ATOMIC_UNSIGNED_MIN_OR_MAX", UNORDERED("#unsigned")},
    {0},
};

static void check_format_uses(const struct mismatch *mismatch, uint64_t lacking)
{
    const struct dc_view_summary *view = &mismatch->view->summary;
    if (!mismatch->is_uav && (lacking & DC_USE_SAMPLE) && is_sampled_only_at_points(mismatch))
        lacking &= ~(uint64_t)DC_USE_SAMPLE;
    const struct operation *operation = mismatch->is_uav ? unordered_operations
                                        : view->size > 1 ? multisampled_operations
                                                         : read_operations;
    for (; operation->use; operation++) {
        if (!(lacking & operation->use))
            continue;
        const struct dc_location location =
            locate(mismatch, operation->parameters[mismatch->is_uav ? 0 : mismatch->stage]);
        dc_draw_finding(
            mismatch->check, rule_for(mismatch, operation->use, DC_RULE_DRAW_FORMAT_SUPPORT), &location,
            SHADER_AND_SLOT ", and the bound view has Format %s, which lacks %s support",
            SHADER_AND_SLOT_OF(mismatch, operation->verb), dc_format_name(view->format), operation->support);
    }
}

static void check_counter_uses(const struct mismatch *mismatch, uint64_t lacking)
{
    static const struct {
        enum dc_resource_use uses;
        const char *parameter, *verb, *fault;
    } operations[] = {
        {DC_USE_APPEND, "UnorderedAccessViews[]#append", "appends to or consumes from",
         "lacks the APPEND flag"},
        {DC_USE_COUNTER, "UnorderedAccessViews[]#counter", "changes the counter of",
         "lacks the COUNTER flag"},
        {DC_USE_ATOMICS, "UnorderedAccessViews[]#atomics", "uses atomic operations on",
         "has the APPEND flag"},
    };
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        if (!(lacking & operations[i].uses))
            continue;
        const struct dc_location location = locate(mismatch, operations[i].parameter);
        dc_draw_finding(mismatch->check, rule_for(mismatch, operations[i].uses, DC_RULE_DRAW_UAV_COUNTER),
                        &location, SHADER_AND_SLOT ", and the bound view %s",
                        SHADER_AND_SLOT_OF(mismatch, operations[i].verb), operations[i].fault);
    }
}

static NEVER_INLINE void explain_mismatch(const struct mismatch *mismatch)
{
    if (!check_dimension(mismatch))
        return;
    check_size(mismatch);
    if (!check_return_type(mismatch))
        return;
    const uint64_t lacking = mismatch->need->declared.uses & ~mismatch->view->summary.abilities;
    if (mismatch->view->summary.dimension == DC_DECLARED_STRUCTURED_BUFFER)
        check_counter_uses(mismatch, lacking);
    else
        check_format_uses(mismatch, lacking);
}

/* One finding serves them all, since programs leave many slots empty on purpose. */
static NEVER_INLINE void report_empty_slots(const struct mismatch *first, unsigned count)
{
    dc_draw_finding(first->check, DC_RULE_DRAW_EMPTY_SLOT,
                    DC_SLOT(VIEW_PARAMETER(first, ""), first->need->slot,
                            dc_shader_object(first->check->pipeline, first->stage)),
                    SHADER_AND_SLOT ", and no view is bound there%s", SHADER_AND_SLOT_OF(first, "uses"),
                    count > 1 ? "; it is the first of several such slots" : "");
}

/* If the view was set after the output, hazard.input has given the error already. */
static NEVER_INLINE void report_lost_view(const struct mismatch *mismatch, enum dc_group group)
{
    const struct dc_pipeline *pipeline = mismatch->check->pipeline;
    const UINT slot = mismatch->need->slot;
    const bool is_error =
        dc_lost(pipeline, group, slot)->output_group && mismatch->need->declared.unconditional_uses;
    dc_draw_finding(mismatch->check, is_error ? DC_RULE_HAZARD_LOST_INPUT : DC_RULE_HAZARD_EMPTIED_SLOT,
                    DC_SLOT(VIEW_PARAMETER(mismatch, ""), slot, dc_shader_object(pipeline, mismatch->stage)),
                    SHADER_AND_SLOT ", which is empty%s", SHADER_AND_SLOT_OF(mismatch, "uses"),
                    dc_cause_of_empty_slot(mismatch->check, group, slot).text);
}

static NEVER_INLINE void report_presented_uav(const struct mismatch *mismatch)
{
    dc_report_presented_slot(mismatch->check,
                             DC_SLOT(VIEW_PARAMETER(mismatch, ""), mismatch->need->slot, NULL));
}

static ALWAYS_INLINE void check_views(struct dc_draw_check *check, enum dc_stage stage, enum dc_group group,
                                      bool is_uav)
{
    const struct dc_pipeline *pipeline = check->pipeline;
    const struct dc_shader_summary *shader = dc_running_shader(pipeline, stage);
    if (!shader)
        return;
    const struct dc_view_need *need = is_uav ? shader->uavs : shader->resources, *first_empty = NULL;
    const struct dc_view_need *end = need + (is_uav ? shader->uav_count : shader->resource_count);
    unsigned empty_count = 0;
    for (; need < end; need++) {
        const struct dc_view_record *view = dc_bound_view(pipeline, group, need->slot);
        if (!view) {
            if (!is_uav && dc_lost(pipeline, group, need->slot)->serial)
                report_lost_view(&(struct mismatch){check, stage, is_uav, need, NULL}, group);
            else if (is_uav && dc_was_presented(pipeline, group, need->slot))
                report_presented_uav(&(struct mismatch){check, stage, is_uav, need, NULL});
            else if (!empty_count++)
                first_empty = need;
        } else if ((need->abilities & ~view->summary.abilities) ||
                   (need->size && need->size != view->summary.size)) {
            explain_mismatch(&(struct mismatch){check, stage, is_uav, need, view});
        }
    }
    if (first_empty)
        report_empty_slots(&(struct mismatch){check, stage, is_uav, first_empty, NULL}, empty_count);
}

void dc_check_shader_resources(struct dc_draw_check *check, enum dc_stage stage)
{
    check_views(check, stage, dc_stage_group(DC_GROUP_SHADER_RESOURCES, stage), false);
}

void dc_check_stage_uavs(struct dc_draw_check *check, enum dc_stage stage)
{
    check_views(check, stage, stage == DC_STAGE_COMPUTE ? DC_GROUP_COMPUTE_UAVS : DC_GROUP_GRAPHICS_UAVS,
                true);
}
