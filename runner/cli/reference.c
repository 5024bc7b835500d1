/* Prints the files that `./dev generate` keeps current. */
#include "runner/cli/commands.h"
#include "runner/execute/steps.h"
#include "runner/load/reference/schema.h"
#include "runner/load/reference/step_reference.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static enum exit_status print_reference(int argc, char **argv)
{
    char *text = NULL;
    if (argc == 2 && strcmp(argv[1], "schema") == 0)
        text = case_schema(&all_steps);
    else if (argc == 2 && strcmp(argv[1], "steps") == 0)
        text = step_reference(&all_steps);
    else if (argc == 2 && strcmp(argv[1], "calls") == 0)
        text = call_reference(&all_steps);
    else
        return could_not_run(&(struct error){"reference takes \"schema\", \"steps\" or \"calls\""});
    fputs(text, stdout);
    free(text);
    return EXIT_AS_EXPECTED;
}

const struct command reference_command = {
    .name = "reference", .arguments = "schema|steps|calls", .run = print_reference};
