/* The C form of each kind of step. An emitter that returns false has set the program's error. */
#ifndef RUNNER_EXPORT_EMITTERS_H
#define RUNNER_EXPORT_EMITTERS_H

#include "layer/rules/facts.h"
#include "runner/base/noise.h"
#include "runner/export/values.h"

struct emitter {
    const char *verb, *name; /* As step_type_name() gives it. */
    /* The keys that it understands, between spaces. A step with any other is refused, not exported in part.
     */
    const char *keys;
    bool (*emit)(struct program *program);
};

/* Each ends with {0}. */
extern const struct emitter query_emitters[], content_emitters[], drawing_emitters[], model_emitters[],
    probe_emitters[], lifetime_emitters[], swap_chain_emitters[];

/* Any generated call. */
bool emit_call(struct program *program);

/* Declares the variable of `created`, makes the call that sets it, and judges the result. */
void emit_creation(struct program *program, const struct object *created, const char *interface_name,
                   const char *call);

/* For a step that a run skips on a real driver: from here on, the program gives nothing worse than Warn. */
bool emit_only_warnings(struct program *program);

/* Declares an array of `length` bytes, of which `count` are given and the rest are zeros. */
void emit_bytes(struct program *program, const char *name, const uint8_t *bytes, size_t count, size_t length);

/* Declares a pointer to `size` bytes, of which the first are given and the rest are noise. */
void emit_noise_bytes(struct program *program, const char *name, struct noise noise, const uint8_t *start,
                      size_t start_size, size_t size);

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

/* An initialiser of `struct channel`. */
const char *channel_text(struct program *program, const struct dc_format *format, unsigned channel);

/* The name of the format's `struct format`, which is emitted on first use. */
const char *layout_name(struct program *program, const struct dc_format *format);

#endif
