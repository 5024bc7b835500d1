/* Any bytes as a baseline give an error, or entries that can all be found again. */
#include "runner/load/lists/baseline.h"
#include "runner/base/encoding.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const char *bytes, size_t count);

int LLVMFuzzerTestOneInput(const char *bytes, size_t count)
{
    struct error error = {""};
    char path[] = "fuzz.txt";
    const struct baseline_source source = {path, decode_text(path, bytes, count, &error)};
    struct baseline *baseline = source.text ? baseline_parse(&source, 1, &error) : NULL;
    if (!baseline && strncmp(error.message, path, strlen(path)) != 0)
        abort();
    for (size_t i = 0; baseline && i < baseline->entry_count; i++)
        if (baseline_find(baseline, baseline->entries[i].name) != &baseline->entries[i])
            abort();
    baseline_free(baseline);
    free(source.text);
    return 0;
}
