/* One distinct finding of a layer log: the lines that have the same rule, stack, objects and events. */
#ifndef RUNNER_REPORT_LAYER_LOG_LOGGED_FINDING_H
#define RUNNER_REPORT_LAYER_LOG_LOGGED_FINDING_H

#include "d3dconform.h"
#include "runner/base/error.h"
#include "runner/report/layer_log/log_notes.h"

#include <cjson/cJSON.h>
#include <stdint.h>

struct logged_object {
    char *name; /* "" if it has none. */
    char *description;
};

struct logged_module {
    char *name, *path, *build;
};

/* One function of a call stack. An inlined function has a frame of its own. */
struct source_frame {
    const char *address;  /* "game.exe+0x1a2b". */
    const char *function; /* This and `file` are both NULL if the line is not known. */
    const char *file;
    unsigned line;
};

struct logged_finding {
    /* From the first line. The pointers after `message` are NULL where a line or version 0.1.0 lacks them. */
    char *rule;
    enum d3dconform_severity severity;
    char *call, *message;
    char *object, *parameter, *fix, *site;
    cJSON *stack, *events;
    struct logged_object *objects;
    size_t object_count;
    struct logged_module *modules;
    size_t module_count;
    unsigned frame, thread;

    struct log_place place;
    uint64_t count;

    /* These are set once the whole log is read. */
    struct source_frame *frames; /* Innermost first. The strings belong to others. */
    size_t frame_count;
    const char *suppressed_by; /* The place of the suppression, or NULL. */
};

/* Reads a `finding` or `repeats` line. Free the finding after failure too. */
bool logged_finding_from_json(const cJSON *json, struct logged_finding *finding, struct error *error);
void logged_finding_free(struct logged_finding *finding);

/* A text that only lines of the same finding share. The caller frees it. */
char *logged_finding_identity(const struct logged_finding *finding);

/* The module that holds `address`, which is a frame of the finding's stack. NULL if the line names none. */
const struct logged_module *module_of_address(const struct logged_finding *finding, const char *address);

#endif
