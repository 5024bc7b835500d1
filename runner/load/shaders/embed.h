/* Finds the shader files that a case names, and copies them into its steps. */
#ifndef RUNNER_LOAD_SHADERS_EMBED_H
#define RUNNER_LOAD_SHADERS_EMBED_H

#include "runner/load/decoder.h"

/* The shaders that one case file has named, so that each is read once. Starts as {0}. */
struct shader_files {
    struct shader_file *items;
    size_t count;
};

/* Looks beside `case_file`, and then among the installed shaders. The step then points into `files`. */
bool embed_shaders(struct decoder *decoder, struct shader_files *files, const char *case_file, cJSON *step);

/* Leaves it as {0}. */
void shader_files_free(struct shader_files *files);

#endif
