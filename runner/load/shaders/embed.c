#include "runner/load/shaders/embed.h"

#include "runner/base/files.h"
#include "runner/base/json.h"
#include "runner/base/names.h"
#include "runner/load/shaders/bytecode.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_SHADER_MEBIBYTES = 1
};

struct shader_file {
    char *name;
    const char *key; /* EMBEDDED_DXBC_KEY or EMBEDDED_HLSL_KEY. */
    char *contents;
};

static bool read_dxbc(struct shader_file *file, const char *path, struct error *error)
{
    struct text bytes = {0};
    bool ok = read_file_bytes(path, MAX_SHADER_MEBIBYTES, &bytes, error);
    if (ok && !bytes.length)
        ok = set_error(error, "%s: the file is empty", path);
    file->key = EMBEDDED_DXBC_KEY;
    file->contents = bytecode_as_hex(bytes.chars, bytes.length);
    free(bytes.chars);
    return ok;
}

static bool read_hlsl(struct shader_file *file, const char *path, struct error *error)
{
    char *profile = shader_profile(file->name);
    if (!profile)
        return set_error(
            error, "%s has no .dxbc file, so its name must give the profile, as in NAME.ps_5_0.hlsl", path);
    free(profile);
    file->key = EMBEDDED_HLSL_KEY;
    file->contents = read_text_file(path, MAX_SHADER_MEBIBYTES, error);
    return file->contents != NULL;
}

/* `path` ends in .hlsl or .dxbc. Leaves `file->contents` NULL if the shader is not there. */
static bool read_if_present(struct shader_file *file, const char *path, struct error *error)
{
    const char *extension = strrchr(path, '.');
    char *dxbc = same_name(extension, ".dxbc") ? copy_string(path)
                                               : format_string("%.*s.dxbc", (int)(extension - path), path);
    bool ok = true;
    if (path_exists(dxbc))
        ok = read_dxbc(file, dxbc, error);
    else if (path_exists(path))
        ok = read_hlsl(file, path, error);
    free(dxbc);
    return ok;
}

static bool read_shader(struct shader_file *file, const char *case_file, struct error *error)
{
    const char *extension = strrchr(file->name, '.');
    if (!extension || (!same_name(extension, ".hlsl") && !same_name(extension, ".dxbc")))
        return set_error(error, "\"%s\" is not a shader: the name must end in .hlsl or .dxbc", file->name);

    char *folder = installed_path("share/d3dconform/cases/shaders");
    char *beside = path_beside(case_file, file->name);
    char *installed = format_string("%s/%s", folder, file->name);
    bool ok = read_if_present(file, beside, error);
    if (ok && !file->contents)
        ok = read_if_present(file, installed, error);
    if (ok && !file->contents)
        ok = set_error(error, "there is no shader \"%s\" beside the case file or in %s", file->name, folder);
    free(installed);
    free(beside);
    free(folder);
    return ok;
}

/* NULL on failure. */
static const struct shader_file *find_shader(struct shader_files *files, const char *case_file,
                                             const char *name, struct error *error)
{
    for (size_t i = 0; i < files->count; i++)
        if (strcmp(files->items[i].name, name) == 0)
            return &files->items[i];
    struct shader_file *file = APPEND(files->items, files->count);
    file->name = copy_string(name);
    return read_shader(file, case_file, error) ? file : NULL;
}

/* Replaces the member "NAME" of a step by {"shader": "NAME"}, and returns that. */
static cJSON *name_as_object(cJSON *step, cJSON *member)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, SHADER_NAME_KEY, member->valuestring);
    json_set_line(object, json_line(member));
    cJSON_ReplaceItemInObject(step, member->string, object);
    return object;
}

static bool embed_shader(struct decoder *decoder, struct shader_files *files, const char *case_file,
                         cJSON *shader)
{
    const cJSON *name = cJSON_GetObjectItem(shader, SHADER_NAME_KEY);
    if (!cJSON_IsString(name))
        return refuse(decoder, name, "\"shader\" must be a file name, not %s", json_kind(name));
    struct error error;
    const struct shader_file *file = find_shader(files, case_file, name->valuestring, &error);
    if (!file)
        return refuse(decoder, shader, "%s", error.message);
    cJSON_DeleteItemFromObject(shader, EMBEDDED_DXBC_KEY);
    cJSON_DeleteItemFromObject(shader, EMBEDDED_HLSL_KEY);
    cJSON_AddItemToObject(shader, file->key, cJSON_CreateStringReference(file->contents));
    return true;
}

bool embed_shaders(struct decoder *decoder, struct shader_files *files, const char *case_file, cJSON *step)
{
    for (cJSON *member = step->child; member; member = member->next) {
        if (!names_shader(member))
            continue;
        if (cJSON_IsString(member))
            member = name_as_object(step, member);
        if (!embed_shader(decoder, files, case_file, member))
            return prefix_error(&decoder->place, ".%s", member->string);
    }
    return true;
}

void shader_files_free(struct shader_files *files)
{
    for (size_t i = 0; i < files->count; i++) {
        free(files->items[i].name);
        free(files->items[i].contents);
    }
    free(files->items);
    *files = (struct shader_files){0};
}
