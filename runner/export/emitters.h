/* The C form of each kind of step. An emitter that returns false has set the program's error. */
#ifndef RUNNER_EXPORT_EMITTERS_H
#define RUNNER_EXPORT_EMITTERS_H

#include "layer/rules/facts.h"
#include "runner/export/values.h"

struct emitter {
    const char *verb, *name; /* As step_type_name() gives it. */
    /* The keys that it understands, between spaces. A step with any other is refused, not exported in part.
     */
    const char *keys;
    bool (*emit)(struct program *program);
};

/* Each ends with {0}. */
extern const struct emitter query_emitters[], content_emitters[], drawing_emitters[];

/* Any generated call. */
bool emit_call(struct program *program);

#define SELECTION_KEYS " format level levels slice slices "

/* The subresources that a step selects, as the helpers take them. */
struct selected {
    const struct dc_resource_facts *description;
    const struct dc_format *format;
    struct variable *variable;
    UINT first_mip, mip_count, first_slice, slice_count;
    const char *arguments; /* "&texture_contents, WHOLE" */
};

/* For a step whose arguments start with a struct selection. */
bool select_texels(struct program *program, struct selected *selected);

/* The name of the format's `struct format`, which is emitted on first use. */
const char *layout_name(struct program *program, const struct dc_format *format);

#endif
