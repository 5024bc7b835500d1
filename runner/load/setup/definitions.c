#include "runner/load/setup/definitions.h"

#include "runner/base/json.h"
#include "runner/base/names.h"
#include "runner/load/decode.h"
#include "runner/load/matrix/substitute.h"
#include "runner/load/matrix/tables.h"

#include <stdlib.h>
#include <string.h>

const struct field setup_fields[] = {
    {NAMED(struct setup, about), .kind = FIELD_TEXT},
    {NAMED(struct setup, required), .kind = FIELD_JSON},
    {NAMED(struct setup, optional), .kind = FIELD_JSON},
    {NAMED(struct setup, defaults), .kind = FIELD_JSON},
    {NAMED(struct setup, steps), .kind = FIELD_JSON, .required = true},
    {0},
};

struct setup_file {
    const char *schema;
    const char *about;
    const cJSON *setups;
};

const struct field setup_file_fields[] = {
    {.name = "$schema", .at = MEMBER(struct setup_file, schema), .kind = FIELD_TEXT},
    {NAMED(struct setup_file, about), .kind = FIELD_TEXT},
    {NAMED(struct setup_file, setups), .kind = FIELD_JSON, .required = true},
    {0},
};

struct parameter_names {
    const char *items[MAX_SETUP_PARAMETERS];
    size_t count;
};

static bool declare_parameter(struct decoder *decoder, const cJSON *place, const char *name,
                              struct parameter_names *declared)
{
    if (!*name || strpbrk(name, ".$") || same_name(name, "setup") || same_name(name, "about"))
        return refuse(decoder, place, "a parameter cannot be called \"%s\"", name);
    for (size_t i = 0; i < declared->count; i++)
        if (same_name(declared->items[i], name))
            return refuse(decoder, place, "the parameter \"%s\" is declared twice", name);
    if (declared->count == MAX_SETUP_PARAMETERS)
        return refuse(decoder, place, "more than the limit of %d parameters", MAX_SETUP_PARAMETERS);
    declared->items[declared->count++] = name;
    return true;
}

static bool declare_list(struct decoder *decoder, const cJSON *list, struct parameter_names *declared)
{
    if (list && !cJSON_IsArray(list))
        return refuse(decoder, list, "\"%s\" must be a list of names, not %s", list->string, json_kind(list));
    for (const cJSON *name = list ? list->child : NULL; name; name = name->next) {
        if (!cJSON_IsString(name))
            return refuse(decoder, name, "\"%s\" must hold names, not %s", list->string, json_kind(name));
        if (!declare_parameter(decoder, name, name->valuestring, declared))
            return false;
    }
    return true;
}

static bool check_parameters(struct decoder *decoder, const struct setup *setup)
{
    struct parameter_names declared = {0};
    if (!declare_list(decoder, setup->required, &declared) ||
        !declare_list(decoder, setup->optional, &declared))
        return false;
    if (!setup->defaults)
        return true;
    if (!cJSON_IsObject(setup->defaults))
        return refuse(decoder, setup->defaults, "\"defaults\" must be an object, not %s",
                      json_kind(setup->defaults));
    for (const cJSON *value = setup->defaults->child; value; value = value->next)
        if (!declare_parameter(decoder, value, value->string, &declared))
            return false;
    return true;
}

static const struct setup *find_own(const struct setups *setups, const char *name)
{
    for (size_t i = 0; i < setups->count; i++)
        if (same_name(setups->items[i].name, name))
            return &setups->items[i];
    return NULL;
}

static bool add_setup(struct setups *setups, struct decoder *decoder, const char *path, const cJSON *json)
{
    const struct setup *other = find_own(setups, json->string);
    if (other)
        return refuse(decoder, json, "this set-up is also defined at %s:%d", other->file, other->line);
    if (setups->count == MAX_SETUPS)
        return refuse(decoder, json, "more than the limit of %d set-ups", MAX_SETUPS);
    struct setup setup = {.name = json->string, .file = path, .line = json_line(json), .visible = setups};
    if (!decode_struct(decoder, json, setup_fields, &setup) || !check_parameters(decoder, &setup))
        return false;
    if (!cJSON_IsArray(setup.steps) || !setup.steps->child)
        return refuse(decoder, setup.steps, "\"steps\" must be a list of at least one step");
    *APPEND(setups->items, setups->count) = setup;
    return true;
}

bool setups_add(struct setups *setups, struct decoder *decoder, const char *path, const cJSON *json)
{
    if (json && !cJSON_IsObject(json))
        return refuse(decoder, json, "\"setups\" must be an object that maps names to set-ups, not %s",
                      json_kind(json));
    for (const cJSON *definition = json ? json->child : NULL; definition; definition = definition->next)
        if (!add_setup(setups, decoder, path, definition))
            return prefix_error(&decoder->place, ".setups.%s", definition->string);
    return true;
}

bool setups_add_file(struct setups *setups, const char *path, struct error *error)
{
    cJSON *json = read_json_file(path, MAX_FILE_MEBIBYTES, error);
    if (!json)
        return false;
    if (!setups->files)
        setups->files = cJSON_CreateObject();
    cJSON_AddItemToObject(setups->files, path, json);
    const char *kept_path = json->string;

    struct decoder decoder = {0};
    struct setup_file file = {0};
    if (decode_struct(&decoder, json, setup_file_fields, &file) &&
        setups_add(setups, &decoder, kept_path, file.setups))
        return true;
    return decoder_explain(&decoder, path, "", error);
}

void setups_free(struct setups *setups)
{
    free(setups->items);
    cJSON_Delete(setups->files);
    *setups = (struct setups){0};
}

const struct setup *setups_find(const struct setups *setups, struct decoder *decoder, const cJSON *name)
{
    if (!cJSON_IsString(name)) {
        refuse(decoder, name, "\"setup\" must be a name, not %s", json_kind(name));
        return NULL;
    }
    for (const struct setups *place = setups; place; place = place->outer) {
        const struct setup *setup = find_own(place, name->valuestring);
        if (setup)
            return setup;
    }
    struct nearest nearest = {.wrong = name->valuestring};
    for (const struct setups *place = setups; place; place = place->outer)
        for (size_t i = 0; i < place->count; i++)
            nearest_consider(&nearest, place->items[i].name);
    refuse(decoder, name, "unknown set-up \"%s\"%s", name->valuestring, nearest_hint(&nearest));
    return NULL;
}
