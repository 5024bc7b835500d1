#include "runner/load/step_type.h"

bool next_step_type(struct step_types *types)
{
    for (; types->vocabulary->groups[types->group]; types->group++, types->next = 0) {
        types->type = types->vocabulary->groups[types->group][types->next++];
        if (types->type)
            return true;
    }
    return false;
}

const char *step_type_name(const struct step_type *type)
{
    return type->selector ? type->name : type->verb;
}
