#include "runner/load/decoder.h"

#include "runner/base/json.h"
#include "runner/base/names.h"

#include <stdarg.h>
#include <stdio.h>

bool refuse(struct decoder *decoder, const cJSON *value, const char *format, ...)
{
    decoder->line = json_line(value);
    decoder->place.message[0] = '\0';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(decoder->cause.message, sizeof(decoder->cause.message), format, arguments);
    va_end(arguments);
    return false;
}

bool decoder_explain(const struct decoder *decoder, const char *file, const char *within, struct error *error)
{
    const char *keys = without_prefix(decoder->place.message, ".");
    return set_error(error, "%s:%d: %s%s%s%s%s", file, decoder->line, within, *within && *keys ? ", " : "",
                     keys, *within || *keys ? ": " : "", decoder->cause.message);
}

struct object *scope_find(struct scope *scope, const char *name)
{
    for (size_t i = 0; i < scope->count; i++)
        if (same_name(scope->objects[i].name, name))
            return &scope->objects[i];
    return NULL;
}

struct object *decoder_find_object(struct decoder *decoder, const cJSON *value, const char *name,
                                   const struct object_kind *kind)
{
    struct scope *scope = decoder->scope;
    struct object *object = scope_find(scope, name);
    if (object && object->is_released) {
        refuse(decoder, value, "an earlier step releases \"%s\"", name);
        return NULL;
    }
    if (object && object_is_of_kind(object, kind)) {
        if (object->is_foreign)
            decoder->foreign = object;
        if (!object->exists)
            decoder->missing = object;
        return object;
    }

    struct nearest nearest = {.wrong = name};
    for (size_t i = 0; i < scope->count; i++)
        if (object_is_of_kind(&scope->objects[i], kind))
            nearest_consider(&nearest, scope->objects[i].name);
    if (object)
        refuse(decoder, value, "\"%s\" is %s, not %s%s", name, object->kind->noun, kind->noun,
               nearest_hint(&nearest));
    else
        refuse(decoder, value, "no earlier step makes %s called \"%s\"%s", kind->noun, name,
               nearest_hint(&nearest));
    return NULL;
}
