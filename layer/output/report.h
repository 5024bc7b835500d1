/* A finding on its way to the logs, with where it came from and the objects that it is about. */
#ifndef LAYER_OUTPUT_REPORT_H
#define LAYER_OUTPUT_REPORT_H

#include "layer/output/line.h"
#include "layer/platform/module.h"
#include "layer/rules/catalogue.h"

enum {
    DC_MAX_STACK_FRAMES = 8,
    DC_MAX_REPORTED_OBJECTS = 8
};

struct dc_stack_frame {
    uintptr_t address;              /* Where the function's call returns to. */
    const struct dc_module *module; /* NULL for generated code. */
};

/* Where and when the application made a call. */
struct dc_origin {
    struct dc_stack_frame
        stack[DC_MAX_STACK_FRAMES]; /* The call site comes first. Empty if it is not known. */
    size_t stack_count;
    char *const *events; /* Outermost first. */
    size_t event_count;
    uint64_t frame;
    unsigned long thread;
};

struct dc_reported_object {
    const void *identity;
    const char *name;        /* "" if it has none. */
    const char *description; /* Its type, size and format. */
};

struct dc_report {
    enum dc_rule_id rule;
    struct d3dconform_finding finding; /* Its `call` must be a literal. */
    struct dc_origin origin;
    const struct dc_reported_object *objects;
    size_t object_count;
    bool is_denied;  /* The program's info queue filter denies its message id. */
    bool is_in_list; /* It is one line of a list that must be whole, so no repeat limit applies. */
};

/* What tells the findings of a rule apart. Each level divides the groups of the one before. */
enum dc_report_level {
    DC_LEVEL_RULE,
    DC_LEVEL_SITE,
    DC_LEVEL_STACK,
    DC_LEVEL_OBJECTS, /* Their names and descriptions. */
    DC_LEVEL_DETAILS, /* The events, the parameter, and the objects' identities or else the message. */
    DC_LEVEL_COUNT
};

/* "game.exe+0x1a2b". */
struct dc_site_text {
    char text[1024];
};

/* For a message that names a second call site. */
struct dc_site_text dc_site_text(const void *address);

/* Extends the hash of the level before. */
uint64_t dc_report_hash(const struct dc_report *report, enum dc_report_level level, uint64_t hash);

/* Adds the JSON members that all the findings of a group at `level` share, each with a comma after it. */
void dc_report_add_members(struct dc_text *json, const struct dc_report *report, enum dc_report_level level);

/* All of a report, on one line. */
void dc_line_add_report(struct dc_line *line, const struct dc_report *report);

#endif
