/*
 * A sequence is a list of operations, each of which becomes a few steps of a case. An operation has only a
 * kind, a destination and a seed. Its arguments and bindings are worked out when the case is written, from
 * what comes before it, so any part of a sequence is a valid sequence too.
 */
#ifndef RUNNER_EXPLORE_SEQUENCE_H
#define RUNNER_EXPLORE_SEQUENCE_H

#include "runner/explore/resources.h"

#include <stddef.h>

enum {
    MAX_OPERATIONS = 48,
    MAX_LIST_DEPTH = 2,
    FLUSH_KIND = 0, /* Its index in context_kinds. */
};

struct case_writer;

/* What a kind of operation needs of the sequence. */
enum operation_need {
    NEEDS_SHADERS = 1, /* The built-in device cannot judge it. */
    NEEDS_CLEAR_VIEW = 2,
    NEEDS_UNORDERED_TEXTURES = 4,
    NEEDS_MIPS = 8,
};

struct operation_kind {
    const char *name;      /* The method, or a few words. */
    uint32_t destinations; /* A set of resources. 0 if it writes none itself. */
    uint32_t sources;      /* Unless 0, the sequence must have one of these. */
    unsigned needs;        /* enum operation_need */
    unsigned weight;
    void (*write)(struct case_writer *writer, enum resource_id destination);
};

/* Each ends with {0}. */
extern const struct operation_kind transfer_kinds[], clear_kinds[], draw_kinds[], context_kinds[];

struct operation {
    const struct operation_kind *kind;
    enum resource_id destination;
    uint32_t seed;
    /* 0 is the immediate context. Neighbours at 1 share a command list, and those at 2 a list within that. */
    unsigned list_depth;
};

struct sequence {
    struct resource_plan plan;
    struct operation operations[MAX_OPERATIONS];
    size_t count;
    uint32_t checked; /* The resources that the case checks at its end, if it uses them. */
};

/* Depends on nothing but its arguments. */
struct sequence generate_sequence(uint32_t seed, uint32_t index);

void remove_operations(struct sequence *sequence, size_t first, size_t count);

/* "CopyResource on a 3D texture". The caller frees it. */
char *describe_operation(const struct operation *operation);

/* Removes the operations whose description contains the words. */
void remove_described_operations(struct sequence *sequence, const char *words);

/* Whether the description of any operation that a sequence can have contains the words. */
bool describes_an_operation(const char *words);

struct sequence_case {
    char *json; /* A case file. The caller frees it. */
    unsigned step_count;
    unsigned call_count; /* Without those that create something. */
    uint32_t checked;
};

/* `name` and `about` must need no escaping. */
struct sequence_case write_sequence(const struct sequence *sequence, const char *name, const char *about);

#endif
