#include "runner/load/matrix/tables.h"

#include "runner/base/files.h"
#include "runner/base/json.h"
#include "runner/load/decode.h"
#include "runner/load/step.h"

struct table {
    const char *about;
    enum dc_basis basis;
    const char *source;
    const cJSON *values;
};

static const struct field table_fields[] = {
    {NAMED(struct table, about), .kind = FIELD_TEXT, .required = true},
    {NAMED(struct table, basis), .constants = &dc_basis_constants, .required = true},
    {NAMED(struct table, source), .kind = FIELD_TEXT, .required = true},
    {NAMED(struct table, values), .kind = FIELD_JSON, .required = true},
    {0},
};

static bool add_table(struct decoder *decoder, cJSON *json, cJSON *tables)
{
    struct table table = {0};
    if (!decode_struct(decoder, json, table_fields, &table))
        return false;
    if (!cJSON_IsArray(table.values))
        return refuse(decoder, table.values, "\"values\" must be a list, not %s", json_kind(table.values));
    if (cJSON_HasObjectItem(tables, json->string))
        return refuse(decoder, json, "another file has a table of this name");
    return cJSON_AddItemToObject(tables, json->string, cJSON_DetachItemFromObject(json, "values"));
}

static bool add_file(const char *path, cJSON *tables, struct error *error)
{
    cJSON *file = read_json_file(path, MAX_FILE_MEBIBYTES, error);
    if (!file)
        return false;
    struct decoder decoder = {0};
    bool ok = true;
    if (!cJSON_IsObject(file))
        ok = set_error(error, "%s:1: must be an object that maps names to tables", path);
    for (cJSON *table = file->child; ok && table; table = table->next)
        if (!add_table(&decoder, table, tables))
            ok = decoder_explain(&decoder, path, table->string, error);
    cJSON_Delete(file);
    return ok;
}

cJSON *tables_load(const char *folder, struct error *error)
{
    cJSON *tables = cJSON_CreateObject();
    struct path_list files = {0};
    bool ok = find_files(folder, ".json", &files, error);
    for (size_t i = 0; ok && i < files.count; i++)
        ok = add_file(files.paths[i], tables, error);
    path_list_free(&files);
    if (ok)
        return tables;
    cJSON_Delete(tables);
    return NULL;
}
