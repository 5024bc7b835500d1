/* The names that cases may use for Direct3D 11's constants. */
#ifndef RUNNER_EXECUTE_RESOURCES_CONSTANTS_H
#define RUNNER_EXECUTE_RESOURCES_CONSTANTS_H

#include "runner/load/field.h"

extern const struct constants usage_constants;
extern const struct constants bind_constants;
extern const struct constants cpu_access_constants;
extern const struct constants misc_constants;
extern const struct constants quality_constants; /* The two patterns. */
extern const struct constants view_dimension_constants;
extern const struct constants format_support_constants;

/* A DXGI_SAMPLE_DESC, {1, 0} by default. */
extern const struct field sample_fields[];

/* "A, B", or "none". Bits without a name are in hexadecimal. The caller frees the result. */
char *flag_names(const struct constants *constants, uint32_t flags);

#endif
