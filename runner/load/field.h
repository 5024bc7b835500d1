/* Describes how JSON fills a C struct. The loader's checks, the JSON Schema and the reference come from this.
 */
#ifndef RUNNER_LOAD_FIELD_H
#define RUNNER_LOAD_FIELD_H

#include "layer/api/constants.h"

#include <stdbool.h>
#include <stddef.h>

/* What a step makes and later steps name. */
struct object_kind {
    const char *noun;                 /* "a texture" */
    const struct object_kind *parent; /* A wider kind that it also counts as. */
};

/* A query's answer. A number field takes it as "NAME.levels" or "NAME.last". */
extern const struct object_kind answer_kind;

/* Any Direct3D 11 or DXGI object, and a device that the case creates besides the one that it is given. */
extern const struct object_kind com_object_kind, device_kind;

enum field_kind {
    FIELD_NUMBER,   /* An unsigned integer or enum: a number, -1, "0x..", a constant or an answer. */
    FIELD_SIGNED,   /* The same, or a negative number. */
    FIELD_FLAGS,    /* As a number, or a list of them to be or-ed. */
    FIELD_FORMAT,   /* DXGI_FORMAT. */
    FIELD_WORD,     /* One of `constants`, which are the runner's own words. No number stands in for them. */
    FIELD_REAL,     /* float or double: a number, or one of `real_names`. */
    FIELD_BOOL,     /* bool or BOOL. */
    FIELD_TEXT,     /* const char *, which lasts as long as the JSON. */
    FIELD_RULE,     /* const struct dc_rule *. */
    FIELD_ANY_RULE, /* The same, but an id that the catalogue lacks is taken for one of the case's own. */
    FIELD_OBJECT,   /* struct object *. */
    FIELD_STRUCT,   /* A struct with `fields`. */
    FIELD_LIST,     /* An array of `element` within the struct. */
    FIELD_ONE_OF,   /* The same, written as one value or as {"one_of": [...]}. */
    FIELD_POINTER,  /* A pointer to one `element`. The decoder allocates for this kind and the next two. */
    FIELD_ARRAY,    /* A pointer to any number of `element`. A single one needs no brackets. */
    FIELD_BYTES,    /* A pointer to bytes: see bytes.h. */
    FIELD_JSON,     /* const cJSON *, for the caller to read. */
};

/* The real numbers that JSON cannot write. Ends with NULL. */
extern const char *const real_names[];

struct member {
    size_t offset;
    size_t size;
};

#define MEMBER(type, member)                                                                                 \
    {                                                                                                        \
        offsetof(type, member), sizeof(((type *)0)->member)                                                  \
    }

/* For a key that is spelt like its member: {NAMED(D3D11_TEXTURE2D_DESC, Width), .required = true}. */
#define NAMED(type, member) .name = #member, .at = MEMBER(type, member)

/* For the `element` of an array of `type`. */
#define ELEMENT(type) .at = {0, sizeof(type)}

/* A word that stands for a longer value. */
struct shorthand {
    const char *word;
    const char *json;
};

struct field {
    const char *name;
    struct member at;
    enum field_kind kind;
    const char *alias; /* A second name, or NULL. */
    bool required;
    bool nullable;    /* null is allowed, and leaves zeros. */
    bool releases;    /* For an object: the step releases it, so no later step can name it. */
    bool is_bytecode; /* For bytes under the key "bytecode": a shader's file may stand in their place. */
    bool inlined;     /* For an array of structs: the keys of its first item may stand in its place. */
    /* Receives the number of items or bytes. For other kinds, 1 if given and not null. */
    struct member count_at;
    /*
     * The value when left out. For a struct or a list of structs, true means the defaults of its fields. For
     * the kinds that are pointers, true means a pointer to such a struct or to no items, rather than NULL.
     */
    double default_value;
    struct member default_from; /* Or it takes the value of this integer member. */
    /* Bounds of a number or of a list's length. A `max` of 0 is the member's capacity. */
    uint64_t min, max;
    const struct dc_constants *constants;
    const struct shorthand *shorthands; /* Ends with {0}. */
    const struct object_kind *object_kind;
    const char *struct_name;    /* The API's name for the struct, or NULL. */
    const struct field *fields; /* Ends with {0}. */
    const struct field *element;

    struct member noise_at; /* For bytes that may end in noise: receives its struct noise. */

    /* For a parameter of a call: */
    bool is_output;          /* The driver writes it, so the case gives the value that it expects. */
    struct member length_at; /* The parameter that tells the driver how long this array is. */
};

/* The largest number, or the longest list, that a field takes. */
uint64_t field_max(const struct field *field);

/* Direct3D runs only on little-endian machines, so these work for integers of any size. */
uint64_t load_integer(const void *memory, struct member member);
void store_integer(void *memory, struct member member, uint64_t number);

#endif
