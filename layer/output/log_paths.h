/* Keeps a log in one file, though the program changes its current directory between two devices. */
#ifndef LAYER_OUTPUT_LOG_PATHS_H
#define LAYER_OUTPUT_LOG_PATHS_H

/* The absolute path that `path` had when it was first given. It lasts for good. NULL on failure. */
const char *dc_resolve_log_path(const char *path);

/* Resolves D3DCONFORM_JSON and D3DCONFORM_LOG now. It loads no library, so DllMain may call it. */
void dc_resolve_log_settings(void);

#endif
