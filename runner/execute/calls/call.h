/*
 * Runs any Direct3D 11 method as a step. ../generated/d3d11_calls.c has a table of each method's parameters
 * and a function that makes the call; this is the part that all methods share.
 */
#ifndef RUNNER_EXECUTE_CALLS_CALL_H
#define RUNNER_EXECUTE_CALLS_CALL_H

#include "runner/base/noise.h"
#include "runner/execute/execution.h"
#include "runner/load/step.h"

enum {
    MAX_PARAMETERS = 10,
    MAX_ARRAY_ITEMS = 4096,
    MAX_DATA_MEBIBYTES = 256, /* Of one resource, or of the data for one call. */
};

struct argument {
    /* As the case wrote it. The parameter's field says which member is in use. */
    union {
        uint64_t number;
        float real;
        struct object *object;
        void *items;
    };
    uint32_t count;     /* Of items or bytes. For a single value, 1 if the case gave it. */
    struct noise noise; /* For bytes: what follows those that the case gave. */

    /* For an object or a pointer, what the driver gets. */
    void *passed;
    size_t length; /* How many items the driver may touch. `passed` is padded with zeros to that. */
};

struct call {
    struct argument arguments[MAX_PARAMETERS]; /* In the order of the step's fields. */
    struct object *context;                    /* NULL for the immediate context. */
    struct object *device;                     /* NULL for the case's first device. */
    bool bypass_layer;
    bool has_output; /* False passes NULL for a new object, or for Map's output. */

    const struct call_type *type;
    struct allocations *allocations; /* They end with the step. */
    void *self;
    void *created;
    HRESULT result;
};

/* What a few methods need beyond their parameters' tables. Any function may be NULL. */
struct call_hooks {
    /* These two run at load time too, when objects are still empty. */
    bool (*validate)(const struct call *call, struct error *error);
    double (*mebibytes)(const struct call *call);
    /* Before the pointers are padded. It may set a `length`, or `passed` itself. */
    bool (*prepare)(struct call *call, struct error *error);
    /* After a call that succeeded. `created` is the new object, or NULL. */
    void (*record)(struct execution *execution, const struct call *call, struct object *created);
    D3D11_RESOURCE_DIMENSION dimension; /* Of the resource that the method creates. */
};

struct call_type {
    struct step_type step;
    const IID *iid; /* Of the first revision that has the method. */
    const char *interface_name;
    bool on_context;
    size_t parameter_count; /* The step's first fields, which fill `arguments`. */
    void (*invoke)(struct call *call);
    const struct call_hooks *hooks;
};

/* The index in `arguments` of a parameter that the method is known to have. */
size_t parameter_index(const struct call *call, const char *name);

/* How many items the call's other arguments tell the driver to touch. */
uint64_t stated_length(const struct call *call, const struct field *array);

/* Fills `call` with a call step's arguments as the driver gets them, in memory from `allocations`. */
bool prepare_call_arguments(const struct step *step, struct allocations *allocations, struct call *call,
                            struct error *error);

static inline void *com_or_null(const struct object *object)
{
    return object ? object->com : NULL;
}

/* The rest is for the generated file. */

bool validate_call(const struct step *step, struct error *error);
double call_mebibytes(const struct step *step);
void run_call(struct execution *execution, const void *arguments);

static inline void *created_pointer(struct call *call)
{
    return call->has_output ? &call->created : NULL;
}

/* clang-format off */
#define GENERATED_CALL(method) \
    CALL_STEP(method), .arguments_size = sizeof(struct call), .validate = validate_call, \
    .mebibytes = call_mebibytes, .takes_foreign_objects = true, .run = run_call
#define INTERFACE_OF_CALL(name) .iid = &IID_##name, .interface_name = #name

#define ARGUMENT(index, type) \
    .at = {offsetof(struct call, arguments[index].number), sizeof(type)}, \
    .count_at = MEMBER(struct call, arguments[index].count), \
    .noise_at = MEMBER(struct call, arguments[index].noise)
#define COUNTS_ARGUMENT(index) .default_from = MEMBER(struct call, arguments[index].count)
#define COUNTED_BY_ARGUMENT(index) .length_at = MEMBER(struct call, arguments[index].number)

#define CONTEXT_FIELD NAMED(struct call, context), .kind = FIELD_OBJECT, .object_kind = &deferred_context_kind
#define BYPASS_FIELD NAMED(struct call, bypass_layer), .kind = FIELD_BOOL
#define DEVICE_FIELD NAMED(struct call, device), .kind = FIELD_OBJECT, .object_kind = &device_kind
#define OUTPUT_FIELD \
    .name = "output", .at = MEMBER(struct call, has_output), .kind = FIELD_BOOL, .default_value = true
/* clang-format on */

#endif
