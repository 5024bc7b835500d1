#include "runner/export/export.h"
#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/cli/commands.h"
#include "runner/cli/options.h"
#include "runner/execute/steps.h"

#include <stdio.h>
#include <stdlib.h>

static bool refuse_name(const struct suite *suite, const char *name, struct error *error)
{
    struct nearest nearest = {.wrong = name};
    const size_t length = strlen(name);
    for (size_t i = 0; i < suite->count; i++) {
        const char *other = suite->cases[i].name;
        if (strncmp(other, name, length) == 0 && other[length] == '.')
            return set_error(error, "export needs the whole name of one case, such as %s", other);
        nearest_consider(&nearest, other);
    }
    return set_error(error, "no case is called \"%s\"%s", name, nearest_hint(&nearest));
}

static bool print_program(const struct suite *suite, const char *name, struct error *error)
{
    const struct test_case *test = suite_find(suite, name);
    if (!test)
        return refuse_name(suite, name, error);
    char *program = export_case(suite, test, error);
    if (!program)
        return prefix_error(error, "%s:%d: case %s cannot be exported: ", test->file, test->line, name);
    fputs(program, stdout);
    free(program);
    return true;
}

static enum exit_status run_export(int argc, char **argv)
{
    struct arguments cases = {0}, operands = {0};
    const struct command_option options[] = {{"cases", .values = &cases}, {0}};
    struct error error;
    struct suite suite = {0};
    bool ok = parse_options(argc, argv, options, &operands, &error) &&
              (operands.count == 1 || set_error(&error, "export needs the name of one case")) &&
              suite_load(&suite, cases.items, cases.count, &all_steps, &error);
    if (ok) {
        char *name = copy_string(operands.items[0]);
        make_lower_case(name);
        ok = print_program(&suite, name, &error);
        free(name);
    }
    suite_free(&suite);
    free(cases.items);
    free(operands.items);
    return ok ? EXIT_AS_EXPECTED : could_not_run(&error);
}

const struct command export_command = {
    .name = "export",
    .arguments = "CASE",
    .summary = "Print a case as a standalone C program for Windows.",
    .options = "  --cases PATH   a case file or folder, instead of the installed cases\n",
    .run = run_export,
};
