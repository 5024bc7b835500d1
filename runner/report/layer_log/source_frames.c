#include "runner/report/layer_log/source_frames.h"

#include "layer/platform/system.h"
#include "runner/base/files.h"
#include "runner/report/layer_log/symbols.h"

#include <stdlib.h>
#include <string.h>

/* One build of one module, with the addresses that the log has in it. */
struct module_request {
    const struct logged_module *module;
    const char *log_path;
    const struct logged_finding *first_site; /* NULL if it has only callers. */
    size_t first_site_index;
    struct text_index address_index;
    struct code_address *addresses;
    size_t address_count;
};

struct resolver {
    const char *const *folders;
    size_t folder_count;
    struct text_index module_index;
    struct module_request *requests;
    size_t request_count;
};

/* The entry for a frame of the finding's stack, which is added if it is new. NULL if it is in no module. */
static struct code_address *code_address_of(struct resolver *resolver, const struct logged_finding *finding,
                                            const cJSON *frame)
{
    const struct logged_module *module = module_of_address(finding, frame->valuestring);
    if (!module)
        return NULL;
    char *key = format_string("%s %s", module->build, module->path);
    const size_t number = text_index_number(&resolver->module_index, key);
    free(key);
    if (number == resolver->request_count)
        *APPEND(resolver->requests, resolver->request_count) =
            (struct module_request){.module = module, .log_path = finding->place.path};
    struct module_request *request = &resolver->requests[number];

    const char *offset = strrchr(frame->valuestring, '+') + 1;
    const size_t index = text_index_number(&request->address_index, offset);
    if (!request->first_site && frame == finding->stack->child) {
        request->first_site = finding;
        request->first_site_index = index;
    }
    /* A return address is just past its call, and may belong to the next line. */
    if (index == request->address_count)
        APPEND(request->addresses, request->address_count)->offset = strtoull(offset, NULL, 16) - 1;
    return &request->addresses[index];
}

static bool is_build(const char *path, const char *build, struct module_file *file)
{
    unsigned char start[4096];
    FILE *stream = dc_open_for_reading(path);
    const size_t count = stream ? fread(start, 1, sizeof(start), stream) : 0;
    if (stream)
        fclose(stream);
    struct dc_pe_header header = {0};
    const bool is_pe = dc_read_pe_header(start, count, &header);
    *file = (struct module_file){path, header.image_base};
    return (is_pe || read_elf_build_id(path, &header.build)) && strcmp(header.build.text, build) == 0;
}

static struct path_list candidate_paths(const struct resolver *resolver, const struct module_request *request)
{
    struct path_list list = {0};
    for (size_t i = 0; i < resolver->folder_count; i++)
        *APPEND(list.paths, list.count) = format_string("%s/%s", resolver->folders[i], request->module->name);
    *APPEND(list.paths, list.count) = copy_string(request->module->path);
    *APPEND(list.paths, list.count) = path_beside(request->log_path, request->module->name);
    return list;
}

static bool resolve_module(const struct resolver *resolver, struct module_request *request,
                           struct error *error)
{
    const struct logged_module *module = request->module;
    if (!*module->build)
        return set_error(error,
                         "it was linked without a build id or a time stamp, so a rebuild would not show");
    set_error(error, "%s does not exist; --modules can name a folder with a copy", module->path);
    struct path_list candidates = candidate_paths(resolver, request);
    bool is_found = false, ok = false;
    for (size_t i = 0; i < candidates.count && !is_found; i++) {
        const char *path = candidates.paths[i];
        struct module_file file;
        if (!is_regular_file(path))
            continue;
        if ((is_found = is_build(path, module->build, &file)))
            ok = read_source_places(&file, request->addresses, request->address_count, error);
        else
            set_error(error, "%s is not the build that wrote the log", path);
    }
    path_list_free(&candidates);

    /* The C runtime has lines even in a program that was built without them, so only a call site can tell. */
    return ok && (!request->first_site || request->addresses[request->first_site_index].place_count > 0 ||
                  set_error(error, "it has no debug information for this call site"));
}

/*
 * Leaves what stays the same however the compiler treats a function. GCC adds suffixes to its copies of one,
 * and a static C++ function has its parameters and anonymous namespace only where it is not inlined.
 */
static void simplify_function_name(char *name)
{
    static const char anonymous[] = "(anonymous namespace)::";
    for (char *found; (found = strstr(name, anonymous));)
        memmove(found, found + strlen(anonymous), strlen(found + strlen(anonymous)) + 1);
    char *end = strrchr(name, ')');
    if (!end) {
        name[strcspn(name, ".")] = '\0';
        return;
    }
    /* These parentheses are part of the name, or of a template's argument. */
    if (strcmp(name, "operator()") == 0 || strchr(end, '>'))
        return;
    for (int depth = 0; end > name; end--)
        if ((depth += (*end == ')') - (*end == '(')) == 0) {
            *end = '\0';
            return;
        }
}

/* MinGW's headers can define the C names of methods, such as ID3D11DeviceContext_Draw, as inline functions.
 */
static bool is_method_wrapper(const char *function)
{
    return function && strchr(function, '_') &&
           (strncmp(function, "ID3D", strlen("ID3D")) == 0 ||
            strncmp(function, "IDXGI", strlen("IDXGI")) == 0);
}

static bool is_entry_point(const char *function)
{
    static const char *const names[] = {"main", "wmain", "WinMain", "wWinMain"};
    for (size_t i = 0; function && i < COUNT_OF(names); i++)
        if (strcmp(function, names[i]) == 0)
            return true;
    return false;
}

/* Returns false at the program's entry point, beyond which there is only the C runtime. */
static bool add_frames(struct logged_finding *finding, const char *address, const struct code_address *code)
{
    if (!code || code->place_count == 0) {
        APPEND(finding->frames, finding->frame_count)->address = address;
        return true;
    }
    for (size_t i = 0; i < code->place_count; i++) {
        const struct source_place *place = &code->places[i];
        if (i + 1 < code->place_count && is_method_wrapper(place->function))
            continue;
        *APPEND(finding->frames, finding->frame_count) =
            (struct source_frame){address, place->function, place->file, place->line};
        if (is_entry_point(place->function))
            return false;
    }
    return true;
}

/* The frames of the findings point to the names, so the log keeps them. */
static void keep_names(struct layer_log *log, const struct module_request *request)
{
    for (size_t i = 0; i < request->address_count; i++)
        for (size_t k = 0; k < request->addresses[i].place_count; k++) {
            const struct source_place *place = &request->addresses[i].places[k];
            if (place->function)
                simplify_function_name(place->function);
            *APPEND(log->source_names.blocks, log->source_names.count) = place->function;
            *APPEND(log->source_names.blocks, log->source_names.count) = place->file;
        }
}

static void free_resolver(struct resolver *resolver)
{
    for (size_t i = 0; i < resolver->request_count; i++) {
        struct module_request *request = &resolver->requests[i];
        for (size_t k = 0; k < request->address_count; k++)
            free(request->addresses[k].places);
        free(request->addresses);
        text_index_free(&request->address_index);
    }
    free(resolver->requests);
    text_index_free(&resolver->module_index);
}

static const cJSON *first_frame(const struct logged_finding *finding)
{
    return finding->stack ? finding->stack->child : NULL;
}

void find_source_frames(struct layer_log *log, const char *const *folders, size_t folder_count)
{
    struct resolver resolver = {.folders = folders, .folder_count = folder_count};
    for (size_t i = 0; i < log->finding_count; i++)
        for (const cJSON *frame = first_frame(&log->findings[i]); frame; frame = frame->next)
            code_address_of(&resolver, &log->findings[i], frame);

    for (size_t i = 0; i < resolver.request_count; i++) {
        struct module_request *request = &resolver.requests[i];
        struct error error;
        if (!resolve_module(&resolver, request, &error) && request->first_site)
            add_log_note(&log->symbol_notes, request->first_site->place, "no source lines for %s: %s",
                         request->module->name, error.message);
        keep_names(log, request);
    }

    for (size_t i = 0; i < log->finding_count; i++) {
        struct logged_finding *finding = &log->findings[i];
        const cJSON *frame = first_frame(finding);
        while (frame && add_frames(finding, frame->valuestring, code_address_of(&resolver, finding, frame)))
            frame = frame->next;
    }
    free_resolver(&resolver);
}
