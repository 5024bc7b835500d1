#include "runner/report/layer_log/logged_finding.h"

#include "layer/rules/catalogue.h"
#include "runner/base/json.h"
#include "runner/base/memory.h"
#include "runner/base/shape.h"
#include "runner/base/text.h"

#include <stdlib.h>
#include <string.h>

static const struct property object_properties[] = {
    {PROPERTY(logged_object, name, TEXT)},
    {PROPERTY(logged_object, description, TEXT)},
    {0},
};

static const struct shape object_shape = {sizeof(struct logged_object), object_properties};

static const struct property module_properties[] = {
    {PROPERTY(logged_module, name, TEXT)},
    {PROPERTY(logged_module, path, TEXT)},
    {PROPERTY(logged_module, build, TEXT)},
    {0},
};

static const struct shape module_shape = {sizeof(struct logged_module), module_properties};

static const struct property finding_properties[] = {
    {PROPERTY(logged_finding, rule, TEXT)},
    {PROPERTY(logged_finding, severity, WORD), .words = dc_severity_names},
    {PROPERTY(logged_finding, call, TEXT)},
    {PROPERTY(logged_finding, message, TEXT)},
    {PROPERTY(logged_finding, object, TEXT), .optional = true},
    {PROPERTY(logged_finding, parameter, TEXT), .optional = true},
    {PROPERTY(logged_finding, fix, TEXT), .optional = true},
    {PROPERTY(logged_finding, site, TEXT), .optional = true},
    {PROPERTY(logged_finding, stack, TEXTS), .optional = true},
    {PROPERTY(logged_finding, events, TEXTS), .optional = true},
    {PROPERTY(logged_finding, objects, LIST), .optional = true, .shape = &object_shape,
     .count_offset = offsetof(struct logged_finding, object_count)},
    {PROPERTY(logged_finding, modules, LIST), .optional = true, .shape = &module_shape,
     .count_offset = offsetof(struct logged_finding, module_count)},
    {PROPERTY(logged_finding, frame, COUNT), .optional = true},
    {PROPERTY(logged_finding, thread, COUNT), .optional = true},
    {0},
};

static const struct shape finding_shape = {sizeof(struct logged_finding), finding_properties};

/* Version 0.1.0 has only the names, with commas between. */
static void split_object_names(struct logged_finding *finding)
{
    static const char separator[] = ", ";
    for (const char *name = finding->object; name && *name;) {
        const char *end = strstr(name, separator);
        const size_t length = end ? (size_t)(end - name) : strlen(name);
        *APPEND(finding->objects, finding->object_count) =
            (struct logged_object){format_string("%.*s", (int)length, name), copy_string("")};
        name = end ? end + strlen(separator) : NULL;
    }
}

bool logged_finding_from_json(const cJSON *json, struct logged_finding *finding, struct error *error)
{
    *finding = (struct logged_finding){0};
    if (!shape_from_json(&finding_shape, json, finding, error))
        return false;
    if (finding->object_count == 0)
        split_object_names(finding);
    if (!finding->stack && finding->site && *finding->site)
        json_append_string(&finding->stack, finding->site);
    return true;
}

void logged_finding_free(struct logged_finding *finding)
{
    free(finding->frames);
    shape_free(&finding_shape, finding);
}

/* With its length, so that no content can run into the next part. */
static void add_part(struct text *identity, const char *part)
{
    text_format(identity, "%zu:%s", strlen(part), part);
}

static void add_parts(struct text *identity, const cJSON *list)
{
    text_add(identity, ";");
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next)
        add_part(identity, item->valuestring);
}

char *logged_finding_identity(const struct logged_finding *finding)
{
    struct text identity = {0};
    add_part(&identity, finding->rule);
    add_part(&identity, dc_severity_name(finding->severity));
    add_part(&identity, finding->call);
    for (size_t i = 0; i < finding->module_count; i++)
        add_part(&identity, finding->modules[i].build);
    add_parts(&identity, finding->stack);
    add_parts(&identity, finding->events);
    text_add(&identity, ";");
    for (size_t i = 0; i < finding->object_count; i++) {
        add_part(&identity, finding->objects[i].name);
        add_part(&identity, finding->objects[i].description);
    }
    return text_take(&identity);
}

const struct logged_module *module_of_address(const struct logged_finding *finding, const char *address)
{
    const char *plus = strrchr(address, '+');
    const struct logged_module *found = NULL;
    for (size_t i = 0; plus && i < finding->module_count; i++) {
        const char *name = finding->modules[i].name;
        if (strlen(name) != (size_t)(plus - address) || strncmp(name, address, strlen(name)) != 0)
            continue;
        /* Two modules of one name, such as an overlay's d3d11.dll and the system's, cannot be told apart. */
        if (found)
            return NULL;
        found = &finding->modules[i];
    }
    return found;
}
