#include "runner/load/setup/expand.h"

#include "runner/base/json.h"
#include "runner/base/names.h"
#include "runner/load/matrix/substitute.h"

struct expander {
    struct decoder *decoder;
    const cJSON *tables;
    struct expanded_steps *expanded;
    struct step_origin origin; /* Of the step in hand. */
    size_t copied_size;        /* By all the uses in the case, since nested set-ups can multiply. */
};

static bool expand_list(struct expander *expander, const struct setups *visible, cJSON *steps);

/* `line` is in the file of the innermost set-up, or in the case's if there is none. */
static void move_to_line(struct step_origin *origin, int line)
{
    if (origin->depth == 0)
        origin->use_line = line;
    else
        origin->within[origin->depth - 1].line = line;
}

/* As substitute(), for a piece of the innermost set-up. */
static cJSON *fill_in(struct expander *expander, const struct bindings *parameters, const cJSON *template)
{
    cJSON *copy = substitute(expander->decoder, parameters, template, NULL);
    if (!copy)
        move_to_line(&expander->origin, expander->decoder->line);
    return copy;
}

static void bind_parameter(struct bindings *parameters, const char *name, const cJSON *value)
{
    parameters->items[parameters->count++] = (struct binding){name, value};
}

static void bind_list(struct bindings *parameters, const cJSON *names, const cJSON *use)
{
    for (const cJSON *name = names ? names->child : NULL; name; name = name->next)
        bind_parameter(parameters, name->valuestring, json_member(use, name->valuestring));
}

/* Adds each default that is needed to `use`. A default may refer to the parameters that are bound before it.
 */
static bool bind_defaults(struct expander *expander, struct bindings *parameters, const cJSON *defaults,
                          cJSON *use)
{
    for (const cJSON *value = defaults ? defaults->child : NULL; value; value = value->next) {
        if (!json_member(use, value->string) && !is_omitted_parameter(parameters, value)) {
            cJSON *copy = fill_in(expander, parameters, value);
            if (!copy)
                return false;
            cJSON_AddItemToObject(use, value->string, copy);
        }
        bind_parameter(parameters, value->string, json_member(use, value->string));
    }
    return true;
}

static bool check_argument(struct decoder *decoder, const struct bindings *parameters, const cJSON *argument)
{
    if (same_name(argument->string, "setup") || same_name(argument->string, "about"))
        return true;
    for (size_t i = 0; i < parameters->count; i++)
        if (same_name(parameters->items[i].name, argument->string))
            return true;
    struct nearest nearest = {.wrong = argument->string};
    for (size_t i = 0; i < parameters->count; i++)
        nearest_consider(&nearest, parameters->items[i].name);
    return refuse(decoder, argument, "unknown parameter \"%s\"%s", argument->string, nearest_hint(&nearest));
}

static bool bind_arguments(struct expander *expander, const struct setup *setup, cJSON *use,
                           struct bindings *parameters)
{
    bind_list(parameters, setup->required, use);
    const size_t required_count = parameters->count;
    bind_list(parameters, setup->optional, use);
    if (!bind_defaults(expander, parameters, setup->defaults, use))
        return false;
    /* A misspelt parameter is also a missing one, and the spelling makes the better message. */
    for (const cJSON *argument = use->child; argument; argument = argument->next)
        if (!check_argument(expander->decoder, parameters, argument))
            return false;
    for (size_t i = 0; i < required_count; i++)
        if (!parameters->items[i].value)
            return refuse(expander->decoder, use, "the parameter \"%s\" is missing",
                          parameters->items[i].name);
    return true;
}

static bool expand_use(struct expander *expander, const struct setups *visible, cJSON *use)
{
    struct decoder *decoder = expander->decoder;
    struct step_origin *origin = &expander->origin;
    const struct setup *setup = setups_find(visible, decoder, json_member(use, "setup"));
    if (!setup)
        return false;
    for (unsigned i = 0; i < origin->depth; i++)
        if (origin->within[i].setup == setup)
            return refuse(decoder, use, "the set-up \"%s\" uses itself", setup->name);
    if (origin->depth == MAX_SETUP_DEPTH)
        return refuse(decoder, use, "set-ups nest deeper than the limit of %d", MAX_SETUP_DEPTH);
    origin->within[origin->depth++].setup = setup;
    move_to_line(origin, setup->line);

    struct bindings parameters = {
        .tables = expander->tables, .are_parameters = true, .copied_size = &expander->copied_size};
    if (!bind_arguments(expander, setup, use, &parameters))
        return false;
    cJSON *steps = fill_in(expander, &parameters, setup->steps);
    if (!steps)
        return false;
    const bool ok = steps->child ? expand_list(expander, setup->visible, steps)
                                 : refuse(decoder, use, "these parameters leave the set-up without a step");
    cJSON_Delete(steps);
    if (ok)
        origin->depth--;
    return ok;
}

static bool expand_list(struct expander *expander, const struct setups *visible, cJSON *steps)
{
    struct expanded_steps *expanded = expander->expanded;
    while (steps->child) {
        cJSON *step = steps->child;
        move_to_line(&expander->origin, json_line(step));
        if (expanded->count == MAX_STEPS)
            return refuse(expander->decoder, step, "more than the limit of %d steps", MAX_STEPS);
        if (cJSON_IsObject(step) && json_member(step, "setup")) {
            if (!expand_use(expander, visible, step))
                return false;
            cJSON_DeleteItemFromArray(steps, 0);
        } else {
            expanded->origins[expanded->count++] = expander->origin;
            cJSON_AddItemToArray(expanded->list, cJSON_DetachItemFromArray(steps, 0));
        }
    }
    return true;
}

bool expand_setups(struct decoder *decoder, const struct setups *setups, const cJSON *tables, cJSON *steps,
                   struct expanded_steps *expanded, struct step_origin *failure)
{
    expanded->list = cJSON_CreateArray();
    expanded->count = 0;
    json_set_line(expanded->list, json_line(steps));
    if (!cJSON_IsArray(steps) || !steps->child)
        return refuse(decoder, steps, "\"steps\" must be a list of at least one step");
    struct expander expander = {.decoder = decoder, .tables = tables, .expanded = expanded};
    if (expand_list(&expander, setups, steps))
        return true;
    *failure = expander.origin;
    return false;
}

void add_origin_to_refusal(struct decoder *decoder, const struct step_origin *origin)
{
    if (origin->depth > 0)
        decoder->line = origin->use_line;
    for (unsigned i = origin->depth; i-- > 0;) {
        const struct error cause = decoder->cause;
        const struct setup *setup = origin->within[i].setup;
        set_error(&decoder->cause, "%s\n  %s:%d: in the set-up \"%s\"", cause.message, setup->file,
                  origin->within[i].line, setup->name);
    }
}
