#include "runner/load/reference/schema.h"

#include "runner/base/text.h"
#include "runner/load/bytes.h"
#include "runner/load/case_file.h"
#include "runner/load/device_request.h"
#include "runner/load/matrix/matrix.h"
#include "runner/load/number.h"
#include "runner/load/own_rules.h"
#include "runner/load/shaders/bytecode.h"
#include "runner/load/step.h"

#include <stdlib.h>

/* What no field table describes. The loader ignores letter case; the schema has the usual spelling. */
static const char fixed_definitions[] =
    "{\"reference\": {\"description\": \"An axis, a parameter of a set-up, or a table.\", \"type\": "
    "\"string\", "
    "\"pattern\": \"^[$@]\"},"
    " \"number\": {\"anyOf\": [{\"type\": \"integer\", \"minimum\": -1},"
    "   {\"type\": \"string\", \"pattern\": \"^(0x[0-9a-fA-F]+|[0-9]+|.+\\\\.(levels|last))$\"}]},"
    " \"matrix\": {\"anyOf\": [{\"$ref\": \"#/$defs/axes\"}, {\"type\": \"array\", "
    "\"items\": {\"$ref\": \"#/$defs/axes\", \"minProperties\": 1, \"maxProperties\": 1}}]},"
    " \"axes\": {\"type\": \"object\", \"additionalProperties\": {\"anyOf\": [{\"$ref\": "
    "\"#/$defs/reference\"},"
    "   {\"type\": \"array\", \"items\": {\"type\": [\"string\", \"number\", \"boolean\", \"object\"], "
    "\"required\": [\"name\"]}}]}},"
    " \"steps\": {\"type\": \"array\", \"minItems\": 1, \"items\": {\"anyOf\": [{\"$ref\": "
    "\"#/$defs/reference\"}, {\"$ref\": \"#/$defs/step\"}]}},"
    " \"cases\": {\"type\": \"array\", \"minItems\": 1, \"items\": {\"$ref\": \"#/$defs/case\"}},"
    " \"setups\": {\"type\": \"object\", \"additionalProperties\": {\"$ref\": \"#/$defs/setup\"}},"
    " \"rules\": {\"type\": \"object\", \"additionalProperties\": {\"$ref\": \"#/$defs/own-rule\"}},"
    " \"required\": {\"type\": \"array\", \"items\": {\"type\": \"string\"}},"
    " \"optional\": {\"type\": \"array\", \"items\": {\"type\": \"string\"}},"
    " \"any-call\": {\"description\": \"A call whose method, and so whose keys, the schema cannot know.\","
    "   \"type\": \"object\", \"required\": [\"call\"], \"properties\": {\"call\": {\"$ref\": "
    "\"#/$defs/reference\"}}},"
    " \"defaults\": {\"type\": \"object\"},"
    " \"setup-use\": {\"description\": \"The steps of a set-up. The other keys are its parameters.\","
    "   \"type\": \"object\", \"required\": [\"setup\"], \"properties\": {\"setup\": {\"type\": "
    "\"string\"}}}}";

static cJSON *field_schema(cJSON *definitions, const struct field *field);

static cJSON *object_with(const char *key, cJSON *value)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToObject(object, key, value);
    return object;
}

static cJSON *list_with(cJSON *item)
{
    cJSON *list = cJSON_CreateArray();
    cJSON_AddItemToArray(list, item);
    return list;
}

static cJSON *of_type(const char *type)
{
    return object_with("type", cJSON_CreateString(type));
}

static cJSON *link_to(const char *definition)
{
    char *pointer = format_string("#/$defs/%s", definition);
    cJSON *link = object_with("$ref", cJSON_CreateString(pointer));
    free(pointer);
    return link;
}

static cJSON *either(cJSON *schema, cJSON *other)
{
    if (!cJSON_HasObjectItem(schema, "anyOf"))
        schema = object_with("anyOf", list_with(schema));
    cJSON *choices = cJSON_GetObjectItem(schema, "anyOf");
    for (const cJSON *choice = choices->child; choice; choice = choice->next) {
        if (cJSON_Compare(choice, other, true)) {
            cJSON_Delete(other);
            return schema;
        }
    }
    cJSON_AddItemToArray(choices, other);
    return schema;
}

/* Links to the definition that equals `schema`, and adds one if there is none. */
static cJSON *shared(cJSON *definitions, const char *name, cJSON *schema)
{
    for (unsigned attempt = 1;; attempt++) {
        char *key = attempt == 1 ? format_string("%s", name) : format_string("%s%u", name, attempt);
        const cJSON *present = cJSON_GetObjectItemCaseSensitive(definitions, key);
        cJSON *link = !present || cJSON_Compare(present, schema, true) ? link_to(key) : NULL;
        if (!present)
            cJSON_AddItemToObject(definitions, key, schema);
        else if (link)
            cJSON_Delete(schema);
        free(key);
        if (link)
            return link;
    }
}

static cJSON *number_schema(cJSON *definitions, const struct field *field)
{
    const struct dc_constants *constants = field_constants(field);
    if (!constants)
        return field->kind == FIELD_SIGNED ? either(of_type("integer"), link_to("number"))
                                           : link_to("number");
    cJSON *names = cJSON_CreateArray();
    for (const struct dc_constant *constant = constants->items; constant->name; constant++)
        cJSON_AddItemToArray(names, cJSON_CreateString(constant->name));
    cJSON *schema = object_with("enum", names);
    const bool has_prefix = constants->prefix && *constants->prefix;
    if (has_prefix) {
        char *pattern = format_string("^%s", constants->prefix);
        cJSON *prefixed = of_type("string");
        cJSON_AddStringToObject(prefixed, "pattern", pattern);
        schema = either(schema, prefixed);
        free(pattern);
    }
    if (field->kind != FIELD_WORD)
        schema = either(schema, link_to("number"));
    return shared(definitions, has_prefix ? constants->prefix : "names", schema);
}

static cJSON *rule_schema(cJSON *definitions)
{
    cJSON *ids = cJSON_CreateArray();
    for (enum dc_rule_id id = 0; id < DC_RULE_COUNT; id++)
        cJSON_AddItemToArray(ids, cJSON_CreateString(dc_rule(id)->id));
    return shared(definitions, "built-in-rule", object_with("enum", ids));
}

static cJSON *list_schema(cJSON *items)
{
    cJSON *schema = of_type("array");
    cJSON_AddItemToObject(schema, "items", items);
    return schema;
}

static cJSON *requiring(const char *key)
{
    return object_with("required", list_with(cJSON_CreateString(key)));
}

static void add_property(cJSON *definitions, cJSON *schema, const char *key, const struct field *field)
{
    cJSON_AddItemToObject(cJSON_GetObjectItem(schema, "properties"), key, field_schema(definitions, field));
}

static void add_fields(cJSON *definitions, cJSON *schema, const struct field *fields)
{
    for (const struct field *field = fields; field && field->name; field++) {
        add_property(definitions, schema, field->name, field);
        if (field->alias)
            add_property(definitions, schema, field->alias, field);
        if (field->inlined)
            for (const struct field *inner = field->element->fields; inner->name; inner++)
                add_property(definitions, schema, inner->name, inner);

        if (field->required && field->alias) {
            if (!cJSON_HasObjectItem(schema, "allOf"))
                cJSON_AddArrayToObject(schema, "allOf");
            cJSON_AddItemToArray(cJSON_GetObjectItem(schema, "allOf"),
                                 either(requiring(field->name), requiring(field->alias)));
        } else if (field->required) {
            cJSON_AddItemToArray(cJSON_GetObjectItem(schema, "required"), cJSON_CreateString(field->name));
        }
    }
}

static cJSON *struct_schema(cJSON *definitions, const struct field *fields)
{
    cJSON *schema = of_type("object");
    cJSON_AddFalseToObject(schema, "additionalProperties");
    cJSON_AddArrayToObject(schema, "required");
    cJSON_AddObjectToObject(schema, "properties");
    add_fields(definitions, schema, fields);
    return schema;
}

static cJSON *real_schema(cJSON *definitions)
{
    cJSON *names = cJSON_CreateArray();
    for (const char *const *name = real_names; *name; name++)
        cJSON_AddItemToArray(names, cJSON_CreateString(*name));
    return shared(definitions, "real", either(of_type("number"), object_with("enum", names)));
}

static cJSON *bytes_schema(cJSON *definitions)
{
    cJSON *piece = struct_schema(definitions, piece_fields);
    cJSON_AddNumberToObject(piece, "minProperties", 1);
    cJSON_AddNumberToObject(piece, "maxProperties", 1);
    cJSON *schema = either(shared(definitions, "piece", piece), link_to("reference"));
    schema = either(schema, list_schema(cJSON_Duplicate(schema, true)));
    return shared(definitions, "data", either(schema, object_with("const", cJSON_CreateString("zeros"))));
}

static cJSON *bytecode_schema(cJSON *definitions)
{
    cJSON *name = of_type("string");
    cJSON_AddStringToObject(name, "pattern", "\\.(hlsl|dxbc)$");
    cJSON *shader = either(name, struct_schema(definitions, shader_fields));
    return shared(definitions, "bytecode", either(shader, bytes_schema(definitions)));
}

static cJSON *value_schema(cJSON *definitions, const struct field *field)
{
    switch (field->kind) {
    case FIELD_NUMBER:
    case FIELD_SIGNED:
    case FIELD_FORMAT:
    case FIELD_WORD:
        return number_schema(definitions, field);
    case FIELD_FLAGS:
        return either(number_schema(definitions, field),
                      list_schema(either(number_schema(definitions, field), link_to("reference"))));
    case FIELD_REAL:
        return real_schema(definitions);
    case FIELD_BOOL:
        return of_type("boolean");
    case FIELD_TEXT:
    case FIELD_OBJECT:
        return of_type("string");
    case FIELD_RULE:
        return rule_schema(definitions);
    case FIELD_ANY_RULE:
        return shared(definitions, "rule", either(rule_schema(definitions), of_type("string")));
    case FIELD_STRUCT:
        return shared(definitions,
                      field->struct_name ? field->struct_name
                      : field->name      ? field->name
                                         : "item",
                      struct_schema(definitions, field->fields));
    case FIELD_LIST:
        return list_schema(field_schema(definitions, field->element));
    case FIELD_POINTER:
        return field_schema(definitions, field->element);
    case FIELD_ARRAY:
        return either(field_schema(definitions, field->element),
                      list_schema(field_schema(definitions, field->element)));
    case FIELD_BYTES:
        return field->is_bytecode ? bytecode_schema(definitions) : bytes_schema(definitions);
    case FIELD_ONE_OF: {
        struct field choices[] = {
            {.name = "one_of", .kind = FIELD_LIST, .required = true, .element = field->element}, {0}};
        return shared(definitions, field->name,
                      either(field_schema(definitions, field->element), struct_schema(definitions, choices)));
    }
    case FIELD_JSON:
        break;
    }
    return cJSON_HasObjectItem(definitions, field->name) ? link_to(field->name) : cJSON_CreateObject();
}

static cJSON *field_schema(cJSON *definitions, const struct field *field)
{
    cJSON *schema = either(value_schema(definitions, field), link_to("reference"));
    for (const struct shorthand *shorthand = field->shorthands; shorthand && shorthand->word; shorthand++)
        schema = either(schema, object_with("const", cJSON_CreateString(shorthand->word)));
    return field->nullable ? either(schema, of_type("null")) : schema;
}

static cJSON *step_schema(cJSON *definitions, const struct step_type *type)
{
    cJSON *schema = struct_schema(definitions, type->fields);
    add_fields(definitions, schema, every_step_fields);
    add_fields(definitions, schema, type->makes ? making_step_fields : NULL);
    add_fields(definitions, schema, type->returns_hresult ? returning_step_fields : NULL);
    if (type->selector) {
        cJSON_AddItemToObject(
            cJSON_GetObjectItem(schema, "properties"), type->selector,
            either(object_with("const", cJSON_CreateString(type->name)), link_to("reference")));
        cJSON_AddItemToArray(cJSON_GetObjectItem(schema, "required"), cJSON_CreateString(type->selector));
    }
    if (type->about)
        cJSON_AddStringToObject(schema, "description", type->about);
    char *name = format_string("%s.%s.%s", api_name(type->api), type->verb, step_type_name(type));
    cJSON *link = shared(definitions, name, schema);
    free(name);
    if (!type->selector)
        return link;

    /* A validator then looks no further at the hundreds of steps that have another name. */
    cJSON *name_fits = either(object_with("const", cJSON_CreateString(type->name)), link_to("reference"));
    cJSON *condition = requiring(type->selector);
    cJSON_AddItemToObject(condition, "properties", object_with(type->selector, name_fits));
    cJSON *guarded = object_with("if", condition);
    cJSON_AddItemToObject(guarded, "then", link);
    cJSON_AddFalseToObject(guarded, "else");
    return guarded;
}

char *case_schema(const struct vocabulary *vocabulary)
{
    cJSON *definitions = cJSON_Parse(fixed_definitions);
    cJSON *steps = list_with(link_to("setup-use"));
    cJSON_AddItemToArray(steps, link_to("any-call"));
    for (struct step_types types = {.vocabulary = vocabulary}; next_step_type(&types);)
        cJSON_AddItemToArray(steps, step_schema(definitions, types.type));
    cJSON_AddItemToObject(definitions, "step", object_with("anyOf", steps));
    cJSON_AddItemToObject(definitions, "device", struct_schema(definitions, device_fields));
    cJSON_AddItemToObject(definitions, "case", struct_schema(definitions, case_fields));
    cJSON_AddItemToObject(definitions, "file", struct_schema(definitions, case_list_fields));
    cJSON_AddItemToObject(definitions, "own-rule", struct_schema(definitions, own_rule_fields));
    cJSON_AddItemToObject(definitions, "setup", struct_schema(definitions, setup_fields));
    cJSON_AddItemToObject(definitions, "setup-file", struct_schema(definitions, setup_file_fields));

    struct text text = {0};
    text_add(&text, "{\n\"$schema\": \"https://json-schema.org/draft/2020-12/schema\",\n"
                    "\"title\": \"d3dconform case file\",\n"
                    "\"$comment\": \"Generated by `./dev generate`.\",\n"
                    "\"anyOf\": [{\"$ref\": \"#/$defs/file\"}, {\"$ref\": \"#/$defs/case\"}, {\"$ref\": "
                    "\"#/$defs/cases\"}, {\"$ref\": \"#/$defs/setup-file\"}],\n"
                    "\"$defs\": {\n");
    for (const cJSON *definition = definitions->child; definition; definition = definition->next) {
        char *line = cJSON_PrintUnformatted(definition);
        text_format(&text, "\"%s\": %s%s\n", definition->string, line, definition->next ? "," : "");
        cJSON_free(line);
    }
    text_add(&text, "}\n}\n");
    cJSON_Delete(definitions);
    return text_take(&text);
}
