/* The application's options with the D3DCONFORM_* environment variables laid over them. */
#ifndef LAYER_OUTPUT_SETTINGS_H
#define LAYER_OUTPUT_SETTINGS_H

#include "layer/rules/catalogue.h"

struct dc_settings {
    struct d3dconform_options options; /* With its defaults filled in. Its strings are not to be used. */
    bool muted[DC_RULE_COUNT];         /* By a pattern or by the severity threshold. */
    char mute_patterns[256];           /* Those that matched, with commas between. Cut if too long. */
};

/* Told of each value that cannot be used. The setting then stays as it was. */
typedef void (*dc_bad_setting_handler)(void *listener, const char *name, const char *value,
                                       const char *expected);

/* Changes `settings`, which holds the application's options. The two paths are left to the caller. */
void dc_read_settings(struct dc_settings *settings, dc_bad_setting_handler report_bad_setting,
                      void *listener);

/* Whether the muting leaves a device of that API nothing that could be reported as an error. */
bool dc_mutes_every_error(const struct dc_settings *settings, bool is_d3d11);

#endif
