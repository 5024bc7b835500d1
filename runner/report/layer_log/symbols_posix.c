#include "runner/base/memory.h"
#include "runner/base/text.h"
#include "runner/report/escape.h"
#include "runner/report/layer_log/symbols.h"

#include <elfutils/libdwfl.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum {
    MAX_ADDRESSES_PER_RUN = 4096, /* The shell's command is one argument, which Linux limits to 128 KiB. */
    COMMAND_NOT_FOUND = 127
};

/* `location` is "FILE:LINE", perhaps with " (discriminator N)". What is not known is "??", "?" or 0. */
static void add_place(struct code_address *address, const char *function, char *location)
{
    char *colon = strrchr(location, ':');
    const unsigned line = colon ? (unsigned)strtoul(colon + 1, NULL, 10) : 0;
    /* Without a line, addr2line guesses from the nearest symbol, which can be another function. */
    if (line > 0 && strcmp(function, "??") != 0) {
        *colon = '\0';
        *APPEND(address->places, address->place_count) =
            (struct source_place){copy_string(function), copy_string(location), line};
    } else if (address->place_count > 0) {
        *APPEND(address->places, address->place_count) = (struct source_place){0};
    }
}

/* Each address is echoed, and then has two lines for each function. */
static void read_answers(FILE *answers, struct code_address *addresses, size_t count)
{
    char *first = NULL, *second = NULL;
    size_t first_size = 0, second_size = 0, begun = 0;
    while (getline(&first, &first_size, answers) > 0) {
        if (strncmp(first, "0x", 2) == 0)
            begun++;
        else if (getline(&second, &second_size, answers) > 0 && begun > 0 && begun <= count)
            add_place(&addresses[begun - 1], trimmed(first), trimmed(second));
    }
    free(first);
    free(second);
}

static bool run_addr2line(const struct module_file *file, struct code_address *addresses, size_t count,
                          struct error *error)
{
    struct text command = {0};
    text_add(&command, "addr2line --addresses --functions --inlines --demangle --exe=");
    add_for_shell(&command, file->path);
    for (size_t i = 0; i < count; i++)
        text_format(&command, " 0x%" PRIx64, file->image_base + addresses[i].offset);
    text_add(&command, " 2>/dev/null");
    FILE *answers = popen(command.chars, "r"); /* NOLINT(cert-env33-c): the path is quoted. */
    free(command.chars);
    if (!answers)
        return set_error(error, "cannot start addr2line: %s", strerror(errno));
    read_answers(answers, addresses, count);
    const int status = pclose(answers);
    if (WIFEXITED(status) && WEXITSTATUS(status) == COMMAND_NOT_FOUND)
        return set_error(error, "addr2line is not installed; it is part of binutils");
    return status == 0 || set_error(error, "addr2line cannot read %s", file->path);
}

bool read_source_places(const struct module_file *file, struct code_address *addresses, size_t count,
                        struct error *error)
{
    for (size_t done = 0; done < count; done += MAX_ADDRESSES_PER_RUN) {
        const size_t left = count - done;
        if (!run_addr2line(file, addresses + done,
                           left < MAX_ADDRESSES_PER_RUN ? left : MAX_ADDRESSES_PER_RUN, error))
            return false;
    }
    return true;
}

bool read_elf_build_id(const char *path, struct dc_build_id *build)
{
    static const Dwfl_Callbacks callbacks = {.section_address = dwfl_offline_section_address};
    Dwfl *session = dwfl_begin(&callbacks);
    Dwfl_Module *module = session ? dwfl_report_elf(session, "", path, -1, 0, false) : NULL;
    const unsigned char *bytes = NULL;
    GElf_Addr address = 0;
    const int count = module ? dwfl_module_build_id(module, &bytes, &address) : -1;
    if (count >= 0)
        *build = dc_elf_build_id(bytes, (size_t)count);
    dwfl_end(session);
    return count >= 0;
}
