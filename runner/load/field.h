/* Describes how JSON fills a C struct. The loader's checks and the JSON Schema both come from this. */
#ifndef RUNNER_LOAD_FIELD_H
#define RUNNER_LOAD_FIELD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct constant {
    const char *name;
    uint64_t value;
};

/* Users may leave the prefix off. */
struct constants {
    const char *prefix;
    const struct constant *items; /* Ends with {0}. */
    bool names_only;              /* The runner's own words. API fields also take numbers, valid or not. */
};

/* CONSTANT(D3D11_USAGE_, DEFAULT) */
#define CONSTANT(prefix, suffix)                                                                             \
    {                                                                                                        \
#suffix, (uint32_t)(prefix##suffix)                                                                  \
    }

/* NULL if none has that value. */
const char *constant_name(const struct constants *constants, uint64_t value);

/* What a step makes and later steps name. */
struct object_kind {
    const char *noun;                 /* "a texture" */
    const struct object_kind *parent; /* A wider kind that it also counts as. */
};

/* A query's answer. A number field takes it as "NAME.levels" or "NAME.last". */
extern const struct object_kind answer_kind;

enum field_kind {
    FIELD_NUMBER, /* An unsigned integer or enum: a number, -1, "0x..", a constant or an answer. */
    FIELD_FLAGS,  /* As a number, or a list of them to be or-ed. */
    FIELD_FORMAT, /* DXGI_FORMAT. */
    FIELD_REAL,   /* float or double. */
    FIELD_BOOL,   /* bool or BOOL. */
    FIELD_TEXT,   /* const char *, which lasts as long as the JSON. */
    FIELD_RULE,   /* const struct dc_rule *. */
    FIELD_OBJECT, /* struct object *. */
    FIELD_STRUCT, /* A struct with `fields`. */
    FIELD_LIST,   /* An array of `element`. */
    FIELD_ONE_OF, /* An array of `element`, written as one value or as {"one_of": [...]}. */
    FIELD_JSON,   /* const cJSON *, for the caller to read. */
};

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

struct field {
    const char *name;
    struct member at;
    enum field_kind kind;
    bool required;
    bool nullable; /* null is allowed, and leaves zeros. */
    /* Receives the number of items of a list or one_of. For other kinds, 1 if given and not null. */
    struct member count_at;
    /* The value when left out. A struct that is left out gets its fields' fallbacks only if its own is 1. */
    double fallback;
    /* Bounds of a number or of a list's length. A `most` of 0 is the member's capacity. */
    uint64_t least, most;
    const struct constants *constants;
    const struct object_kind *object_kind;
    const struct field *fields; /* Ends with {0}. */
    const struct field *element;
};

/* The largest number, or the longest list, that a field takes. */
uint64_t field_most(const struct field *field);

#endif
