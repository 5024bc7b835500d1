/* The main() of an exported program while it is being written, and the variables that it has so far. */
#ifndef RUNNER_EXPORT_PROGRAM_H
#define RUNNER_EXPORT_PROGRAM_H

#include "layer/formats/format.h"
#include "runner/base/text.h"
#include "runner/load/step.h"

/* What the program has for one object of the case. */
struct variable {
    const char *name;
    const char *interface_name; /* NULL unless it is a COM object. */
    bool may_be_null;           /* Its creation may have failed, and no step has looked yet. */
    bool is_used;
    /* For a texture, once a step has needed its texels: */
    const char *contents;
    const struct dc_format *layout;
    bool *is_remembered; /* By subresource. */
    /* For a render target view, once noise is drawn: */
    const char *noise;
    /* For a resource, once it is compared with its model: */
    const char *shape;
};

/* Noise that the program holds, which a check can refer to instead of listing the bytes. */
struct noise_variable {
    const char *name;
    const uint8_t *bytes;
    size_t size;
};

/* A later revision of the device or of a context. */
struct revision {
    const char *object, *interface_name, *name;
};

struct program {
    struct text body;
    unsigned depth;
    struct error *error;
    const cJSON *own_rules;
    struct allocations allocations; /* Holds every string below. */

    struct scope scope;
    struct variable variables[MAX_STEPS]; /* As the scope's objects. */
    const char **names;
    size_t name_count;
    struct revision *revisions;
    size_t revision_count;
    const char *layouts[DC_FORMAT_COUNT];
    struct case_model *model; /* NULL unless a step needs it. */
    struct noise_variable *noises;
    size_t noise_count;
    bool has_hr;
    bool needs_later_headers;

    const struct step *step;
    bool step_has_answer; /* A number of the step is the answer of an earlier query. */
    bool only_warns;      /* A divergence in this step gives Warn. */
    bool is_undefined;    /* There has been a call whose outcome no source defines. */
    bool is_predicated;
};

void program_free(struct program *program);

/* A string that lasts as long as the program. */
PRINTF_LIKE(2) const char *program_string(struct program *program, const char *format, ...);
const char *program_take(struct program *program, struct text *text);
const char *program_literal(struct program *program, const char *string);

/* A line that ends with `{` indents those after it, up to one that starts with `}`. */
PRINTF_LIKE(2) void emit(struct program *program, const char *format, ...);
void emit_comment(struct program *program, const char *words);

/* An identifier like `wish` that means nothing else in the program. */
const char *program_name_for(struct program *program, const char *wish);

struct variable *variable_of(struct program *program, const struct object *object);

/* Gives the running step's object a variable, with the name from "as" or else `fallback`. */
struct object *program_add_object(struct program *program, const char *fallback);

/* The object's variable, cast if it is not of `interface_name`, which may be NULL for any. NULL gives "NULL".
 */
const char *object_text(struct program *program, const struct object *object, const char *interface_name);

/* "FAIL" or "WARN": what breaking the rule gives in the running step. */
const char *verdict_under(const struct program *program, const struct dc_rule *rule);

/* Emits `hr = CALL;`. */
void emit_call_with_result(struct program *program, const char *call);

/* The C condition that `hr` is one of `results`, and the same in words. */
const char *result_condition(struct program *program, const uint32_t *results, unsigned count);
const char *result_words(struct program *program, const uint32_t *results, unsigned count);

/* Judges `hr` against the step's "returns". */
void emit_result_check(struct program *program);

#endif
