#include "runner/execute/debugging/dump.h"

#include "runner/base/files.h"
#include "runner/base/json.h"
#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/judge/image_files.h"

#include <stdlib.h>

enum {
    /* Leaves room for the folder and the endings within Windows' MAX_PATH. */
    MAX_STEM_LENGTH = 160
};

struct dump_file {
    const char *ending;
    struct text bytes; /* Empty for an image that is too large for this format. */
};

/* Windows takes "nul.anything" for a device. */
static bool starts_with_device_name(const char *name)
{
    static const char *const devices[] = {"con.", "prn.", "aux.", "nul."};
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        if (without_prefix(name, devices[i]) != name)
            return true;
    const bool is_port = without_prefix(name, "com") != name || without_prefix(name, "lpt") != name;
    return is_port && name[3] >= '0' && name[3] <= '9' && name[4] == '.';
}

/* A name that is one plain file on Linux and Windows. */
static char *file_stem(const struct dump *dump)
{
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-";
    char *name = format_string("%.*s.step%u", MAX_STEM_LENGTH, dump->case_name, dump->step);
    for (char *rest = name; *(rest += strspn(rest, allowed));)
        *rest = '_';
    char *stem = format_string("%s%s", starts_with_device_name(name) ? "_" : "", name);
    free(name);
    return stem;
}

static char *file_name(const char *stem, unsigned number, const struct dump_file *file)
{
    return number == 1 ? format_string("%s.%s", stem, file->ending)
                       : format_string("%s-%u.%s", stem, number, file->ending);
}

static bool holds_other_content(const char *folder, const char *name, const struct text *bytes)
{
    char *path = format_string("%s/%s", folder, name);
    bool differs = is_link(path);
    if (!differs && path_exists(path)) {
        struct text present = {0};
        differs = !read_file_bytes(path, bytes->length / MEBIBYTE + 1, &present, &(struct error){0}) ||
                  present.length != bytes->length ||
                  (bytes->length > 0 && memcmp(present.chars, bytes->chars, bytes->length) != 0);
        free(present.chars);
    }
    free(path);
    return differs;
}

static unsigned find_free_number(const char *folder, const char *stem, const struct dump_file *files,
                                 size_t count)
{
    for (unsigned number = 1;; number++) {
        bool is_taken = false;
        for (size_t i = 0; i < count && !is_taken; i++) {
            char *name = file_name(stem, number, &files[i]);
            is_taken = holds_other_content(folder, name, &files[i].bytes);
            free(name);
        }
        if (!is_taken)
            return number;
    }
}

bool dump_images(const struct dump *dump, cJSON **names, struct error *error)
{
    /* The actual image is first, since it is the one most likely to differ from an earlier dump. */
    struct dump_file files[] = {{"actual.dds", image_as_dds(dump->actual)},
                                {"actual.png", image_as_png(dump->actual)},
                                {"expected.dds", image_as_dds(dump->expected)},
                                {"expected.png", image_as_png(dump->expected)}};
    char *stem = file_stem(dump);
    const unsigned number = find_free_number(dump->folder, stem, files, COUNT_OF(files));
    bool ok = true;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const struct text *bytes = &files[i].bytes;
        char *name = file_name(stem, number, &files[i]);
        char *path = format_string("%s/%s", dump->folder, name);
        if (ok && bytes->length > 0) {
            ok = path_exists(path) || replace_file(path, bytes->chars, bytes->length, error);
            if (ok)
                json_append_string(names, name);
        }
        free(path);
        free(name);
        free(bytes->chars);
    }
    free(stem);
    return ok;
}
