/* write_layer_log ERRORS [OPTION VALUE]: writes log.jsonl with one member of d3dconform_options set. */
#include "runner/tests/report/log_device.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool set_option(struct d3dconform_options *options, const char *name, const char *value)
{
    if (strcmp(name, "mute") == 0)
        options->mute = value;
    else if (strcmp(name, "least_severity") == 0)
        options->least_severity = strcmp(value, "error") == 0 ? D3DCONFORM_SEVERITY_ERROR : atoi(value);
    else if (strcmp(name, "mode") == 0)
        options->mode = atoi(value);
    else
        return false;
    return true;
}

int main(int argc, char **argv)
{
    struct d3dconform_options options = {0};
    if (argc != 2 && !(argc == 4 && set_option(&options, argv[2], argv[3]))) {
        fputs("usage: write_layer_log ERRORS [mute|least_severity|mode VALUE]\n", stderr);
        return EXIT_FAILURE;
    }
    log_device(options, atoi(argv[1]));
    return EXIT_SUCCESS;
}
