#include "runner/load/reference/step_reference.h"

#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/base/text.h"
#include "runner/load/number.h"
#include "runner/load/suite.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct reference_page {
    struct text text;
    const struct field **structs; /* The API's structs that the page has named, to be listed at its end. */
    size_t struct_count;
};

static void add_number(struct text *text, const struct field *field)
{
    const struct dc_constants *constants = field->constants;
    if (!constants) {
        text_add(text, field->kind == FIELD_SIGNED ? "a signed number" : "a number");
        return;
    }
    /* So short a prefix as "D3D11_" would say nothing. */
    const char *prefix = constants->prefix ? constants->prefix : "";
    if (field->kind != FIELD_WORD && strlen(prefix) > strlen("D3D11_")) {
        text_format(text, "`%s*`", prefix);
        return;
    }
    for (const struct dc_constant *constant = constants->items; constant->name; constant++)
        text_format(text, "%s`%s`", constant == constants->items ? "" : ", ", constant->name);
    text_add(text, field->kind == FIELD_WORD ? "" : ", or a number");
}

static void add_struct_link(struct reference_page *page, const struct field *field)
{
    char *anchor = copy_string(field->struct_name);
    make_lower_case(anchor);
    text_format(&page->text, "[%s](#%s)", field->struct_name, anchor);
    free(anchor);
    for (size_t i = 0; i < page->struct_count; i++)
        if (page->structs[i]->fields == field->fields)
            return;
    *APPEND(page->structs, page->struct_count) = field;
}

static void add_default(struct text *text, const struct field *field)
{
    const double value = field->default_value;
    const struct dc_constants *constants = field_constants(field);
    const char *name = constants ? dc_constant_name(constants, (uint64_t)(int64_t)value) : NULL;
    if (name || field->kind == FIELD_BOOL)
        text_format(text, "`%s`", name ? name : "true");
    else if (field->kind == FIELD_POINTER)
        text_add(text, "`{}`");
    else if (field->kind == FIELD_ARRAY || field->kind == FIELD_BYTES)
        text_add(text, "zeros");
    else if (value >= FLT_MAX)
        text_add(text, "the largest float");
    else
        text_format(text, "%.10g", value == UINT32_MAX ? -1 : value);
}

static bool shows_default(const struct field *field)
{
    return field->default_value != 0 && field->kind != FIELD_STRUCT && field->kind != FIELD_LIST;
}

static void add_kind(struct reference_page *page, const struct field *field);

/* A struct of the runner's own, which has no name to link to. */
static void add_struct_in_place(struct reference_page *page, const struct field *fields)
{
    for (const struct field *field = fields; field->name; field++) {
        text_format(&page->text, "%s`%s`", field == fields ? "{" : ", ", field->name);
        if (field->kind == FIELD_STRUCT) {
            text_add(&page->text, " ");
            add_kind(page, field);
        } else if (shows_default(field)) {
            text_add(&page->text, " = ");
            add_default(&page->text, field);
        }
    }
    text_add(&page->text, "}");
}

static void add_kind(struct reference_page *page, const struct field *field)
{
    static const char *const nouns[] = {
        [FIELD_FORMAT] = "a format", [FIELD_REAL] = "a real number", [FIELD_BOOL] = "true or false",
        [FIELD_TEXT] = "a string",   [FIELD_RULE] = "a rule id",     [FIELD_ANY_RULE] = "a rule id",
        [FIELD_BYTES] = "data",      [FIELD_JSON] = "JSON",
    };
    struct text *text = &page->text;
    if (field->is_bytecode)
        text_add(text, "[a shader](shaders.md) or ");
    switch (field->kind) {
    case FIELD_NUMBER:
    case FIELD_SIGNED:
    case FIELD_WORD:
    case FIELD_FLAGS:
        text_add(text, field->kind == FIELD_FLAGS ? "flags: " : "");
        add_number(text, field);
        break;
    case FIELD_OBJECT:
        text_add(text, field->object_kind->noun);
        break;
    case FIELD_STRUCT:
        if (field->struct_name)
            add_struct_link(page, field);
        else
            add_struct_in_place(page, field->fields);
        break;
    case FIELD_LIST:
    case FIELD_ARRAY:
        if (field->min > 1 && field->min == field_max(field))
            text_format(text, "a list of %" PRIu64 ", each ", field->min);
        else
            text_add(text, "a list, each ");
        add_kind(page, field->element);
        break;
    case FIELD_POINTER:
    case FIELD_ONE_OF:
        add_kind(page, field->element);
        text_add(text, field->kind == FIELD_ONE_OF ? ", or `one_of` several" : "");
        break;
    default:
        text_add(text, nouns[field->kind]);
    }
}

static void add_default_source(struct text *text, const struct field *fields, const struct field *field)
{
    for (const struct field *other = fields; other->name; other++) {
        if (other->at.offset == field->default_from.offset)
            text_format(text, "; `%s` by default", other->name);
        else if (other->count_at.size && other->count_at.offset == field->default_from.offset)
            text_format(text, "; the length of `%s` by default", other->name);
    }
}

static void add_fields(struct reference_page *page, const struct field *fields)
{
    struct text *text = &page->text;
    for (const struct field *field = fields; field && field->name; field++) {
        text_format(text, "%s- `%s`", field == fields ? "\n" : "", field->name);
        if (field->alias)
            text_format(text, " or `%s`", field->alias);
        text_add(text, field->required ? " (required): " : field->is_output ? " (expected): " : ": ");
        add_kind(page, field);
        for (const struct shorthand *shorthand = field->shorthands; shorthand && shorthand->word; shorthand++)
            text_format(text, ", or `%s` for `%s`", shorthand->word, shorthand->json);
        text_add(text, field->nullable && !field->is_output ? ", or null" : "");
        if (shows_default(field)) {
            text_add(text, "; ");
            add_default(text, field);
            text_add(text, " by default");
        }
        if (field->default_from.size)
            add_default_source(text, fields, field);
        text_add(text, field->inlined ? ". The keys of its first item may stand in its place.\n" : "\n");
    }
}

static void add_step(struct reference_page *page, const struct step_type *type)
{
    if (type->selector)
        text_format(&page->text, "\n### `\"%s\": \"%s\"`\n", type->selector, type->name);
    else
        text_format(&page->text, "\n### `\"%s\"`\n", type->verb);

    struct text about = {0};
    if (type->about)
        text_add(&about, type->about);
    if (type->makes)
        text_format(&about, "%s`as` names %s.", about.length ? " " : "", type->makes->noun);
    if (type->returns_hresult)
        text_add_item(&about, " ", "Takes `returns`.");
    if (about.length)
        text_format(&page->text, "\n%s\n", about.chars);
    free(about.chars);
    add_fields(page, type->fields);
}

static char *write_page(const struct vocabulary *vocabulary, const char *opening, bool of_calls)
{
    struct reference_page page = {0};
    text_add(&page.text, opening);
    for (enum api api = 0; api < API_COUNT; api++) {
        text_format(&page.text, "\n## For `\"api\": \"%s\"`\n", api_name(api));
        for (struct step_types types = {.vocabulary = vocabulary}; next_step_type(&types);)
            if (types.type->api == api && same_name(types.type->verb, "call") == of_calls)
                add_step(&page, types.type);
    }
    text_add(&page.text, page.struct_count ? "\n## Structs\n" : "");
    /* The list grows as one struct names another. */
    for (size_t i = 0; i < page.struct_count; i++) {
        text_format(&page.text, "\n### %s\n", page.structs[i]->struct_name);
        add_fields(&page, page.structs[i]->fields);
    }
    free(page.structs);
    return text_take(&page.text);
}

char *call_reference(const struct vocabulary *vocabulary)
{
    return write_page(
        vocabulary,
        "# Call reference\n\n<!-- Generated by `./dev generate`. -->\n\n"
        "These steps each call one Direct3D method. [Writing a case](cases.md#calls) explains arrays,\n"
        "data and expected outputs. A key that is left out is zero, false or NULL unless a default is\n"
        "given. [The step reference](steps.md) lists the steps that fill, draw and check.\n",
        true);
}

char *step_reference(const struct vocabulary *vocabulary)
{
    return write_page(
        vocabulary,
        "# Step reference\n\n<!-- Generated by `./dev generate`. -->\n\n"
        "These steps fill, draw, check and require. [Writing a case](cases.md) explains the keys that all\n"
        "steps share, and [the call reference](calls.md) lists the steps that call one method. A key that\n"
        "is left out is zero, false or empty unless a default is given.\n",
        false);
}
