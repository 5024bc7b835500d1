#include "runner/load/matrix/substitute.h"

#include "runner/base/files.h"
#include "runner/base/json.h"
#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/base/text.h"
#include "runner/load/matrix/tables.h"

#include <stdlib.h>
#include <string.h>

struct substitution {
    struct decoder *decoder;
    const struct bindings *bindings;
    bool uses_axes;
    size_t size; /* Of all that was copied: tables within tables can multiply. */
    unsigned depth;
};

static cJSON *copy_value(struct substitution *substitution, const cJSON *template);

char *label_of(const cJSON *value)
{
    if (cJSON_IsObject(value))
        value = cJSON_GetObjectItem(value, "name");
    char *label = NULL;
    if (cJSON_IsString(value))
        label = copy_string(value->valuestring);
    else if (cJSON_IsNumber(value))
        label = format_string("%.15g", value->valuedouble);
    else if (cJSON_IsBool(value))
        label = copy_string(cJSON_IsTrue(value) ? "true" : "false");
    if (label)
        make_lower_case(label);
    return label;
}

/*
 * Whether `text` starts with `name`, and that is the longest match so far. The longest must win, because a
 * hyphen can be part of a name or can follow it.
 */
static bool is_longer_match(const char *name, const char *text, size_t *longest)
{
    const size_t length = (size_t)(without_prefix(text, name) - text);
    if (length <= *longest || !strchr("-.$", text[length]))
        return false;
    *longest = length;
    return true;
}

static const cJSON *find_member(struct substitution *substitution, const cJSON *place, const cJSON *value,
                                const char **text)
{
    const cJSON *members = cJSON_IsObject(value) ? value->child : NULL;
    const cJSON *found = NULL;
    size_t length = 0;
    for (const cJSON *member = members; member; member = member->next)
        if (is_longer_match(member->string, *text, &length))
            found = member;
    if (!found) {
        struct nearest nearest = {.wrong = *text};
        for (const cJSON *member = members; member; member = member->next)
            nearest_consider(&nearest, member->string);
        refuse(substitution->decoder, place, "in \"%s\", the value on line %d has no member \"%s\"%s",
               place->valuestring, json_line(value), *text, nearest_hint(&nearest));
    }
    *text += length;
    return found;
}

/* Reads a name from `*text`, and moves past it. NULL if no axis or parameter has that name. */
static const struct binding *find_binding(const struct bindings *bindings, const char **text)
{
    const struct binding *found = NULL;
    size_t length = 0;
    for (size_t i = 0; i < bindings->count; i++)
        if (is_longer_match(bindings->items[i].name, *text, &length))
            found = &bindings->items[i];
    *text += length;
    return found;
}

/* Reads "name" or "name.member" from `*text`, and moves past it. NULL on failure. */
static const cJSON *find_bound_value(struct substitution *substitution, const cJSON *place, const char **text)
{
    const struct bindings *bindings = substitution->bindings;
    const struct binding *binding = find_binding(bindings, text);
    if (!binding) {
        struct nearest nearest = {.wrong = *text};
        for (size_t i = 0; i < bindings->count; i++)
            nearest_consider(&nearest, bindings->items[i].name);
        refuse(substitution->decoder, place, "no %s is called \"%s\"%s",
               bindings->are_parameters ? "parameter" : "earlier axis of the matrix", *text,
               nearest_hint(&nearest));
        return NULL;
    }
    const cJSON *value = binding->value;
    if (!value) {
        refuse(substitution->decoder, place, "\"%s\" needs the parameter \"%s\", which was left out",
               place->valuestring, binding->name);
        return NULL;
    }

    substitution->uses_axes = true;
    if (**text != '.' && cJSON_IsObject(value) && !bindings->are_parameters)
        return cJSON_GetObjectItem(value, "name");
    while (value && **text == '.') {
        ++*text;
        value = find_member(substitution, place, value, text);
    }
    return value;
}

static cJSON *copy_bound_value(struct substitution *substitution, const cJSON *reference)
{
    const bool is_parameter = substitution->bindings->are_parameters;
    const char *text = reference->valuestring + 1;
    const cJSON *value = find_bound_value(substitution, reference, &text);
    if (!value)
        return NULL;
    if (*text) {
        const char *kind = is_parameter ? "parameter" : "axis";
        refuse(substitution->decoder, reference, "\"%s\" must be just \"$%s\" or \"$%s.member\"",
               reference->valuestring, kind, kind);
        return NULL;
    }
    cJSON *copy = copy_value(substitution, value);
    /* An argument's own lines may belong to another file than the set-up's. */
    if (is_parameter && copy)
        json_set_line(copy, json_line(reference));
    else if (is_parameter)
        substitution->decoder->line = json_line(reference);
    return copy;
}

static bool spell_table_name(struct substitution *substitution, const cJSON *reference, struct text *name)
{
    for (const char *text = reference->valuestring + 1;;) {
        const size_t plain = strcspn(text, "$");
        text_add_bytes(name, text, plain);
        if (!text[plain])
            return true;
        text += plain + 1;
        const cJSON *value = find_bound_value(substitution, reference, &text);
        if (!value)
            return false;
        char *label = label_of(value);
        if (!label)
            return refuse(substitution->decoder, reference, "%s cannot be part of a table's name",
                          json_kind(value));
        text_add(name, label);
        free(label);
        if (name->length > ERROR_SIZE)
            return refuse(substitution->decoder, reference, "no table has so long a name");
    }
}

static const cJSON *find_table(struct substitution *substitution, const cJSON *reference)
{
    const cJSON *tables = substitution->bindings->tables;
    const cJSON *table = NULL;
    struct text name = {0};
    if (spell_table_name(substitution, reference, &name)) {
        table = cJSON_GetObjectItem(tables, name.chars);
        struct nearest nearest = {.wrong = name.chars};
        for (const cJSON *other = tables->child; !table && other; other = other->next)
            nearest_consider(&nearest, other->string);
        if (!table)
            refuse(substitution->decoder, reference, "unknown table \"%s\"%s", name.chars,
                   nearest_hint(&nearest));
    }
    free(name.chars);
    return table;
}

/* A table's own lines belong to another file, so its values take the line of the reference. */
static cJSON *copy_table(struct substitution *substitution, const cJSON *reference)
{
    const cJSON *table = find_table(substitution, reference);
    cJSON *values = table ? copy_value(substitution, table) : NULL;
    if (values)
        json_set_line(values, json_line(reference));
    else
        substitution->decoder->line = json_line(reference);
    return values;
}

static bool starts_with(const cJSON *value, char sign)
{
    return value->valuestring && value->valuestring[0] == sign;
}

bool is_omitted_parameter(const struct bindings *bindings, const cJSON *value)
{
    if (!starts_with(value, '$'))
        return false;
    const char *text = value->valuestring + 1;
    const struct binding *binding = find_binding(bindings, &text);
    return binding && !binding->value && !*text;
}

/* Without the children. A string is shared, since allocations are most of the cost of a copy. */
static cJSON *copy_alone(const cJSON *template)
{
    cJSON *copy = cJSON_CreateNull();
    *copy = (cJSON){.type = cJSON_IsString(template)
                                ? cJSON_String | cJSON_IsReference
                                : template->type & ~(cJSON_IsReference | cJSON_StringIsConst),
                    .valuestring = template->valuestring,
                    .valueint = json_line(template),
                    .valuedouble = template->valuedouble};
    return copy;
}

static bool copy_children(struct substitution *substitution, const cJSON *template, cJSON *copy)
{
    for (const cJSON *child = template->child; child; child = child->next) {
        const bool is_remark = cJSON_IsString(child) && child->string && same_name(child->string, "about");
        if (!is_remark && is_omitted_parameter(substitution->bindings, child))
            continue;
        cJSON *item = is_remark ? copy_alone(child) : copy_value(substitution, child);
        if (!item)
            return false;
        if (cJSON_IsObject(template)) {
            cJSON_AddItemToObjectCS(copy, child->string, item);
        } else if (starts_with(child, '@')) {
            while (item->child)
                cJSON_AddItemToArray(copy, cJSON_DetachItemViaPointer(item, item->child));
            cJSON_Delete(item);
        } else {
            cJSON_AddItemToArray(copy, item);
        }
    }
    return true;
}

static cJSON *copy_value(struct substitution *substitution, const cJSON *template)
{
    substitution->size += sizeof(cJSON) + (template->string ? strlen(template->string) : 0) +
                          (template->valuestring ? strlen(template->valuestring) : 0);
    if (substitution->size > (size_t)MAX_FILE_MEBIBYTES * MEBIBYTE) {
        refuse(substitution->decoder, template, "expands past the limit of %d MiB", MAX_FILE_MEBIBYTES);
        return NULL;
    }
    if (substitution->depth > MAX_JSON_DEPTH) {
        refuse(substitution->decoder, template,
               "nests deeper than the limit of %d; does a table include itself?", MAX_JSON_DEPTH);
        return NULL;
    }

    cJSON *copy = NULL;
    substitution->depth++;
    if (starts_with(template, '$')) {
        copy = copy_bound_value(substitution, template);
    } else if (starts_with(template, '@')) {
        copy = copy_table(substitution, template);
    } else {
        copy = copy_alone(template);
        if (!copy_children(substitution, template, copy)) {
            cJSON_Delete(copy);
            copy = NULL;
        }
    }
    substitution->depth--;
    return copy;
}

cJSON *substitute(struct decoder *decoder, const struct bindings *bindings, const cJSON *template,
                  bool *uses_axes)
{
    struct substitution substitution = {.decoder = decoder, .bindings = bindings};
    if (bindings->copied_size)
        substitution.size = *bindings->copied_size;
    cJSON *copy = copy_value(&substitution, template);
    if (bindings->copied_size)
        *bindings->copied_size = substitution.size;
    if (uses_axes)
        *uses_axes = substitution.uses_axes;
    return copy;
}
