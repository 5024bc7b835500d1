#include "runner/execute/resources/kinds.h"

const struct object_kind resource_kind = {"a texture or buffer", NULL};
const struct object_kind texture_kind = {"a texture", &resource_kind};
const struct object_kind buffer_kind = {"a buffer", &resource_kind};
const struct object_kind shader_view_kind = {"a shader resource view", NULL};
