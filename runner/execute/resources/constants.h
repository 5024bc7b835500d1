/* The names that cases may use for Direct3D 11's constants and shared structures. */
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

/* A D3D11_SHADER_RESOURCE_VIEW_DESC. In a member that is given, counts are -1 by default. */
extern const struct field shader_view_fields[];

/* "A, B", or "none". Bits without a name are in hexadecimal. The caller frees the result. */
char *flag_names(const struct constants *constants, uint32_t flags);

#endif
