/* Debug names and annotation events, which make a capture or a validation message readable. */
#ifndef RUNNER_EXECUTE_DEBUGGING_LABELS_H
#define RUNNER_EXECUTE_DEBUGGING_LABELS_H

#include "runner/execute/device.h"

/* Starts as {0}, with which every function below does nothing. */
struct labels {
    const char *case_name;
    ID3DUserDefinedAnnotation *annotation; /* NULL if the driver has none, and for Direct3D 12. */
};

/* Opens an event for the whole case. */
struct labels labels_begin_case(const struct device *device, const char *case_name);
void labels_end_case(struct labels *labels);

void labels_begin_step(const struct labels *labels, unsigned number, const cJSON *step);

/* Names the object that the step made, as "CASE: NAME". `made` may be NULL. */
void labels_end_step(const struct labels *labels, unsigned number, const struct object *made);

#endif
