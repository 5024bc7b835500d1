#include "runner/explore/writer.h"

#include "layer/api/generated/constant_sets.h"

#include <stdlib.h>

PRINTF_LIKE_LIST(2)
static const char *keep_formatted(struct case_writer *writer, const char *format, va_list arguments)
{
    struct text text = {0};
    text_format_list(&text, format, arguments);
    char *string = text_take(&text);
    *APPEND(writer->strings.blocks, writer->strings.count) = string;
    return string;
}

/* In a function whose last named parameter is `format`. */
#define FORMAT_ARGUMENTS(result)                                                                             \
    va_list arguments;                                                                                       \
    va_start(arguments, format);                                                                             \
    (result) = keep_formatted(writer, format, arguments);                                                    \
    va_end(arguments)

const char *writer_string(struct case_writer *writer, const char *format, ...)
{
    const char *string;
    FORMAT_ARGUMENTS(string);
    return string;
}

static void add_step(struct case_writer *writer, struct text *section, const char *keys)
{
    static const char *const uncounted[] = {"'call': 'Create", "'require'", "'predict'", "'check'"};
    bool is_call = true;
    for (size_t i = 0; i < COUNT_OF(uncounted); i++)
        is_call &= strncmp(keys, uncounted[i], strlen(uncounted[i])) != 0;
    writer->call_count += is_call;
    writer->step_count++;
    text_format(section, ",\n  {%s}", keys);
}

const char *use_object(struct case_writer *writer, const char *prefix, const char *format, ...)
{
    const char *creation;
    FORMAT_ARGUMENTS(creation);
    for (size_t i = 0; i < writer->object_count; i++)
        if (strcmp(writer->objects[i].creation, creation) == 0)
            return writer->objects[i].name;
    const char *name = writer_string(writer, "%s-%zu", prefix, writer->object_count + 1);
    *APPEND(writer->objects, writer->object_count) = (struct named_object){creation, name};
    add_step(writer, &writer->creations, writer_string(writer, "%s, 'as': '%s'", creation, name));
    return name;
}

void write_step(struct case_writer *writer, const char *format, ...)
{
    const char *keys;
    FORMAT_ARGUMENTS(keys);
    if (writer->list_depth > 0) {
        const char *context = use_object(writer, "deferred", "'call': 'CreateDeferredContext'%s",
                                         writer->list_depth > 1 ? ", 'about': 'For nested lists.'" : "");
        keys = writer_string(writer, "%s, 'context': '%s'", keys, context);
    }
    add_step(writer, &writer->calls, keys);
}

void write_immediate_step(struct case_writer *writer, const char *format, ...)
{
    const char *keys;
    FORMAT_ARGUMENTS(keys);
    add_step(writer, &writer->calls, keys);
}

void require_clear_view(struct case_writer *writer)
{
    if (!writer->requirements.length)
        add_step(writer, &writer->requirements, "'require': 'option', 'name': 'ClearView'");
}

static void add_flags(struct text *text, const char *key, const struct dc_constants *names, UINT flags)
{
    struct text list = {0};
    for (const struct dc_constant *flag = names->items; flag->name; flag++)
        if (flags & flag->value)
            text_format(&list, "%s'%s'", list.length ? ", " : "", flag->name);
    if (list.length)
        text_format(text, ", '%s': [%s]", key, list.chars);
    free(list.chars);
}

static void add_description(struct text *text, const struct dc_resource_facts *resource)
{
    if (resource->dimension == D3D11_RESOURCE_DIMENSION_BUFFER)
        text_format(text, "'ByteWidth': %u", resource->width);
    else
        text_format(text, "'Width': %u, 'Height': %u, '%s': %u, 'MipLevels': %u, 'Format': '%s'",
                    resource->width, resource->height, resource->depth > 1 ? "Depth" : "ArraySize",
                    resource->depth * resource->array_size, resource->mip_levels,
                    dc_format_name(resource->format));
    if (resource->samples.Count > 1)
        text_format(text, ", 'SampleDesc': {'Count': %u}", resource->samples.Count);
    if (resource->usage != D3D11_USAGE_DEFAULT)
        text_format(text, ", 'Usage': '%s'", resource->usage == D3D11_USAGE_STAGING ? "STAGING" : "DYNAMIC");
    add_flags(text, "BindFlags", &dc_d3d11_bind_flag_constants, resource->bind_flags);
    add_flags(text, "CPUAccessFlags", &dc_d3d11_cpu_access_flag_constants, resource->cpu_access_flags);
    add_flags(text, "MiscFlags", &dc_d3d11_resource_misc_flag_constants, resource->misc_flags);
}

/* For the resources that take no initial data. */
static void add_first_clear(struct case_writer *writer, enum resource_id id,
                            const struct dc_resource_facts *resource)
{
    const bool is_depth = RESOURCE_BIT(id) & DEPTHS;
    const char *view = use_view(writer, &(struct view){id, is_depth ? VIEW_DEPTH : VIEW_TARGET,
                                                       is_depth ? resource->format : writer->formats->linear,
                                                       .slices = {0, resource->array_size}});
    const char *values =
        is_depth ? writer_string(writer, "'ClearFlags': ['DEPTH'%s], 'Depth': %g, 'Stencil': %d",
                                 dc_format_has_stencil(dc_format(resource->format)) ? ", 'STENCIL'" : "",
                                 (id - DEPTH_A + 1) / 16.0, id)
                 : writer_string(writer, "'color': [%g, 0.125, 0.1875, 0]", (id - SAMPLES_A + 1) / 16.0);
    add_step(writer, &writer->creations,
             writer_string(writer, "'call': 'Clear%sView', 'view': '%s', %s",
                           is_depth ? "DepthStencil" : "RenderTarget", view, values));
}

const char *use_resource(struct case_writer *writer, enum resource_id id)
{
    if (writer->created & RESOURCE_BIT(id))
        return resource_name(id);
    writer->created |= RESOURCE_BIT(id);
    const struct dc_resource_facts resource = describe_resource(writer->plan, id);
    const bool takes_data = !(RESOURCE_BIT(id) & (MULTISAMPLED | DEPTHS));
    struct text keys = {0};
    text_format(&keys, "'call': 'Create%s', 'as': '%s',\n   'desc': {",
                resource.dimension == D3D11_RESOURCE_DIMENSION_BUFFER ? "Buffer"
                : resource.depth > 1                                  ? "Texture3D"
                                                                      : "Texture2D",
                resource_name(id));
    add_description(&keys, &resource);
    text_add(&keys, "}");
    for (UINT i = 0, count = resource.mip_levels * resource.array_size; takes_data && i < count; i++)
        text_format(&keys, "%s{'pSysMem': {'finite_noise': %u}}%s", i ? ", " : ",\n   'initial_data': [",
                    10 * id + i, i + 1 == count ? "]" : "");
    add_step(writer, &writer->creations, keys.chars);
    free(keys.chars);
    if (!takes_data)
        add_first_clear(writer, id, &resource);
    return resource_name(id);
}

static const char *view_range_text(struct case_writer *writer, const struct view *view)
{
    const struct dc_resource_facts resource = describe_resource(writer->plan, view->resource);
    const struct span slices = view->slices;
    if (resource.dimension == D3D11_RESOURCE_DIMENSION_BUFFER)
        return writer_string(writer, "'BUFFER', 'Buffer': {'FirstElement': %u, 'NumElements': %u}",
                             slices.first, slices.count);
    const char *mips = view->kind == VIEW_SHADER
                           ? writer_string(writer, "'MostDetailedMip': %u, 'MipLevels': %u", view->mips.first,
                                           view->mips.count)
                           : writer_string(writer, "'MipSlice': %u", view->mips.first);
    const char *array =
        writer_string(writer, "'FirstArraySlice': %u, 'ArraySize': %u", slices.first, slices.count);
    const bool is_array = view->is_array || resource.array_size > 1;
    if (resource.depth > 1 && view->kind == VIEW_SHADER)
        return writer_string(writer, "'TEXTURE3D', 'Texture3D': {%s}", mips);
    if (resource.depth > 1)
        return writer_string(writer, "'TEXTURE3D', 'Texture3D': {%s, 'FirstWSlice': %u, 'WSize': %u}", mips,
                             slices.first, slices.count);
    if (resource.samples.Count > 1)
        return is_array ? writer_string(writer, "'TEXTURE2DMSARRAY', 'Texture2DMSArray': {%s}", array)
                        : "'TEXTURE2DMS'";
    return is_array ? writer_string(writer, "'TEXTURE2DARRAY', 'Texture2DArray': {%s, %s}", mips, array)
                    : writer_string(writer, "'TEXTURE2D', 'Texture2D': {%s}", mips);
}

const char *use_view(struct case_writer *writer, const struct view *view)
{
    static const struct {
        const char *method, *abbreviation;
    } kinds[] = {
        [VIEW_SHADER] = {"ShaderResource", "srv"},
        [VIEW_TARGET] = {"RenderTarget", "rtv"},
        [VIEW_DEPTH] = {"DepthStencil", "dsv"},
        [VIEW_UNORDERED] = {"UnorderedAccess", "uav"},
    };
    const char *resource = use_resource(writer, view->resource);
    return use_object(
        writer, writer_string(writer, "%s-%s", resource, kinds[view->kind].abbreviation),
        "'call': 'Create%sView', 'resource': '%s',\n   'desc': {'Format': '%s', 'ViewDimension': %s}",
        kinds[view->kind].method, resource, dc_format_name(view->format), view_range_text(writer, view));
}

static void write_execution(struct case_writer *writer, const char *list)
{
    const bool restores_state = random_one_in(&writer->random, 2);
    write_step(writer, "'call': 'ExecuteCommandList', 'list': '%s'%s", list,
               restores_state ? ", 'RestoreContextState': true" : "");
    if (!restores_state)
        *present_context(writer) = (struct context_record){0};
    /* The list may have read or discarded the dynamic buffer. */
    present_context(writer)->first_unread_byte = BUFFER_BYTES;
}

static void finish_and_execute_list(struct case_writer *writer)
{
    const bool keeps_state = random_one_in(&writer->random, 4);
    writer->last_list = writer_string(writer, "list-%u", writer->call_count);
    write_step(writer, "'call': 'FinishCommandList', 'as': '%s'%s", writer->last_list,
               keeps_state ? ", 'RestoreDeferredContextState': true" : "");
    if (!keeps_state)
        *present_context(writer) = (struct context_record){0};
    writer->list_depth--;
    write_execution(writer, writer->last_list);
}

static void write_repeated_execution(struct case_writer *writer, enum resource_id destination)
{
    (void)destination;
    if (writer->last_list)
        write_execution(writer, writer->last_list);
}

static void write_flush(struct case_writer *writer, enum resource_id destination)
{
    (void)destination;
    write_immediate_step(writer, "'call': 'Flush'");
}

static void write_clear_state(struct case_writer *writer, enum resource_id destination)
{
    (void)destination;
    write_step(writer, "'call': 'ClearState'");
    memset(present_context(writer)->bound, 0, sizeof(present_context(writer)->bound));
}

const struct operation_kind context_kinds[] = {
    [FLUSH_KIND] = {"Flush", .weight = 1, .write = write_flush},
    {"ExecuteCommandList again", .weight = 2, .write = write_repeated_execution},
    {"ClearState", .weight = 1, .write = write_clear_state},
    {0},
};

static void write_operation(struct case_writer *writer, const struct operation *operation,
                            unsigned next_depth)
{
    while (writer->list_depth < operation->list_depth)
        writer->contexts[++writer->list_depth].first_unread_byte = BUFFER_BYTES;
    writer->random = operation->seed;
    operation->kind->write(writer, operation->destination);
    while (writer->list_depth > next_depth)
        finish_and_execute_list(writer);
}

struct sequence_case write_sequence(const struct sequence *sequence, const char *name, const char *about)
{
    struct case_writer writer = {.plan = &sequence->plan,
                                 .formats = &format_sets[sequence->plan.format_set],
                                 .contexts[0].first_unread_byte = BUFFER_BYTES};
    for (size_t i = 0; i < sequence->count; i++)
        write_operation(&writer, &sequence->operations[i],
                        i + 1 < sequence->count ? sequence->operations[i + 1].list_depth : 0);
    /* Samples can be seen only through a resolve. */
    const uint32_t checked = sequence->checked & writer.created & ~(uint32_t)MULTISAMPLED;
    for (enum resource_id id = 0; id < RESOURCE_COUNT; id++)
        if (checked & RESOURCE_BIT(id))
            write_immediate_step(&writer, "'check': '%s', 'is': 'modelled', 'through': '%s'",
                                 resource_name(id), RESOURCE_BIT(id) & STAGING ? "map" : "copy");

    struct text *const sections[] = {&writer.requirements, &writer.creations, &writer.calls};
    struct text steps = {0};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        text_add(&steps, sections[i]->length ? sections[i]->chars : "");
        free(sections[i]->chars);
    }
    char *json = format_string("{'name': '%s',\n 'about': '%s',\n 'steps': [%s\n]}\n", name, about,
                               steps.length ? steps.chars + 1 : "");
    for (char *quote = strchr(json, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    free(steps.chars);
    free(writer.objects);
    free_allocations(&writer.strings);
    return (struct sequence_case){json, writer.step_count, writer.call_count, checked};
}
