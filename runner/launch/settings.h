/* The variables through which launch directs the layer. */
#ifndef RUNNER_LAUNCH_SETTINGS_H
#define RUNNER_LAUNCH_SETTINGS_H

#include "runner/launch/launch.h"

/* Gives the absolute path by which the program can open a file. The caller frees it. NULL on failure. */
typedef char *path_translator(const char *path, struct error *error);

/* Sets them in this process, from which the program inherits them. */
bool set_layer_variables(const struct launch *launch, path_translator *translate, struct error *error);

#endif
