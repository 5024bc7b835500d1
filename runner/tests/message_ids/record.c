/*
 * The linker sends two of the layer's functions through here. Every device gets an info queue, and the row
 * that gives a message its id is appended to the file that RAISED_ROWS names.
 */
#include "runner/tests/message_ids/record.h"

#include "d3dconform.h"

#include <stdlib.h>

void print_row(FILE *file, const struct dc_message_id *row)
{
    fprintf(file, "%s, %s, %s,%s id %d\n", dc_rule(row->rule)->id,
            row->method == DC_METHOD_ANY ? "any method" : dc_methods[row->method].name,
            row->parameter ? row->parameter : "any parameter", row->only_9_x ? " 9_x," : "", (int)row->id);
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker fixes these names. */
typedef bool attach_function(ID3D11Device *device, ID3D11DeviceContext **context,
                             const struct d3dconform_options *options);
attach_function __real_d3dconform_attach_d3d11, __wrap_d3dconform_attach_d3d11;

typedef const struct dc_message_id *find_function(enum dc_rule_id rule, enum dc_method_id method,
                                                  const char *parameter, D3D_FEATURE_LEVEL feature_level);
find_function __real_dc_find_message_id, __wrap_dc_find_message_id;

bool __wrap_d3dconform_attach_d3d11(ID3D11Device *device, ID3D11DeviceContext **context,
                                    const struct d3dconform_options *options)
{
    struct d3dconform_options with_queue = *options;
    with_queue.info_queue = true;
    return __real_d3dconform_attach_d3d11(device, context, &with_queue);
}

const struct dc_message_id *__wrap_dc_find_message_id(enum dc_rule_id rule, enum dc_method_id method,
                                                      const char *parameter, D3D_FEATURE_LEVEL feature_level)
{
    const struct dc_message_id *row = __real_dc_find_message_id(rule, method, parameter, feature_level);
    if (row->id == D3D11_MESSAGE_ID_UNKNOWN)
        return row;
    const char *path = getenv("RAISED_ROWS");
    FILE *file = path ? fopen(path, "a") : NULL;
    if (!file)
        abort();
    print_row(file, row);
    fclose(file);
    return row;
}
/* NOLINTEND(bugprone-reserved-identifier) */
