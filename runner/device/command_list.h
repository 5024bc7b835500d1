/* Command lists: the calls that a deferred context has recorded, and their replay on the immediate context.
 */
#ifndef RUNNER_DEVICE_COMMAND_LIST_H
#define RUNNER_DEVICE_COMMAND_LIST_H

#include "runner/device/context.h"

/* Setting state is no command, because each command has all the state that it was recorded with. */
enum builtin_command_type {
    BUILTIN_COMMAND_BEGIN,
    BUILTIN_COMMAND_CLEAR_DEPTH,
    BUILTIN_COMMAND_CLEAR_TARGET,
    BUILTIN_COMMAND_CLEAR_UNORDERED_FLOAT,
    BUILTIN_COMMAND_CLEAR_UNORDERED_UINT,
    BUILTIN_COMMAND_CLEAR_VIEW,
    BUILTIN_COMMAND_COPY_REGION,
    BUILTIN_COMMAND_COPY_RESOURCE,
    BUILTIN_COMMAND_COPY_STRUCTURE_COUNT,
    BUILTIN_COMMAND_DISCARD_RESOURCE,
    BUILTIN_COMMAND_DISCARD_VIEW,
    BUILTIN_COMMAND_DISPATCH,
    BUILTIN_COMMAND_DISPATCH_INDIRECT,
    BUILTIN_COMMAND_DRAW,
    BUILTIN_COMMAND_DRAW_AUTO,
    BUILTIN_COMMAND_DRAW_INDEXED,
    BUILTIN_COMMAND_DRAW_INDEXED_INDIRECT,
    BUILTIN_COMMAND_DRAW_INDEXED_INSTANCED,
    BUILTIN_COMMAND_DRAW_INDIRECT,
    BUILTIN_COMMAND_DRAW_INSTANCED,
    BUILTIN_COMMAND_END,
    BUILTIN_COMMAND_EXECUTE,
    BUILTIN_COMMAND_GENERATE_MIPS,
    BUILTIN_COMMAND_MAP,
    BUILTIN_COMMAND_PAINT,
    BUILTIN_COMMAND_RESOLVE,
    BUILTIN_COMMAND_SET_COUNTER,
    BUILTIN_COMMAND_SET_MIN_LOD,
    BUILTIN_COMMAND_UPDATE,
};

/* A call's arguments. Those of each kind are in the order of the method's parameters. */
struct builtin_command {
    enum builtin_command_type type;
    void *objects[2];
    UINT numbers[6];
    FLOAT real;
    bool has_box;
    D3D11_BOX box;
    FLOAT color[4];
    void *data; /* Texels, vertices or rectangles. The list frees them. */

    struct builtin_bindings *bound; /* NULL if they are those of the previous command. */
};

struct builtin_command_list {
    struct builtin_object object;
    struct builtin_command *commands;
    size_t count, capacity;
    const struct builtin_bindings *last_bound;
};

/* An empty list, with one reference. */
struct builtin_command_list *builtin_command_list_create(struct builtin_device *device);

/* Holds the command's objects, and all that is in `bound`. */
void builtin_command_list_add(struct builtin_command_list *list, struct builtin_command command,
                              const struct builtin_bindings *bound);

/* ExecuteCommandList of the immediate context. */
void builtin_execute_command_list(ID3D11DeviceContext4 *iface, ID3D11CommandList *list, BOOL restores_state);

#endif
