/* The D3DCONFORM_* environment variables. */
#ifndef LAYER_OUTPUT_ENVIRONMENT_H
#define LAYER_OUTPUT_ENVIRONMENT_H

/* To be freed. NULL if the variable is not set or blank. Space and quotes at either end are dropped. */
char *dc_setting(const char *name);

typedef void (*dc_misspelling_listener)(void *user, const char *wrong, const char *meant);

/*
 * Finds the variables that were meant for a setting that is not set: those with one typing slip, and those
 * named after the setting's field. Others, such as CMake's D3DCONFORM_ROOT, are not the layer's business.
 */
void dc_find_misspelt_settings(dc_misspelling_listener tell, void *user);

#endif
