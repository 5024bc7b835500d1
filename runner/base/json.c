#include "runner/base/json.h"

#include "runner/base/files.h"
#include "runner/base/json_syntax.h"
#include "runner/base/memory.h"
#include "runner/base/names.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* cJSON keeps no positions, so a cursor follows its tree through the text. */
struct cursor {
    const char *path;
    const char *text;
    const char *at;
    int line;
    struct error *error;
};

static void skip_punctuation(struct cursor *cursor)
{
    for (; *cursor->at && ((unsigned char)*cursor->at <= ' ' || strchr(",:]}", *cursor->at)); cursor->at++)
        cursor->line += *cursor->at == '\n';
}

static bool skip_token(struct cursor *cursor)
{
    if (*cursor->at == '"') {
        for (cursor->at++; *cursor->at != '"'; cursor->at++) {
            /* cJSON would silently end the string there. */
            if (strncmp(cursor->at, "\\u0000", 6) == 0)
                return set_error(cursor->error, "%s:%d: a string cannot hold \\u0000", cursor->path,
                                 cursor->line);
            /* It does the same at a "u" escape without its four digits, as in a path to the users folder. */
            if (has_bad_escape(cursor->at)) {
                explain_json_syntax(cursor->path, cursor->text, cursor->at, cursor->error);
                return false;
            }
            cursor->line += *cursor->at == '\n';
            cursor->at += *cursor->at == '\\';
        }
        cursor->at++;
    } else if (*cursor->at == '[' || *cursor->at == '{') {
        cursor->at++;
    } else {
        cursor->at += strspn(cursor->at, "+-.0123456789Eaeflnrstu");
    }
    skip_punctuation(cursor);
    return true;
}

static int compare_keys(const void *left, const void *right)
{
    const cJSON *a = *(const cJSON *const *)left;
    const cJSON *b = *(const cJSON *const *)right;
    const int order = strcasecmp(a->string, b->string);
    return order ? order : json_line(a) - json_line(b);
}

static bool keys_are_distinct(const struct cursor *cursor, const cJSON *object)
{
    const cJSON **members = allocate((size_t)cJSON_GetArraySize(object), sizeof(*members));
    size_t count = 0;
    for (const cJSON *member = object->child; member; member = member->next)
        members[count++] = member;
    qsort(members, count, sizeof(*members), compare_keys);

    bool ok = true;
    for (size_t i = 1; ok && i < count; i++)
        if (strcasecmp(members[i - 1]->string, members[i]->string) == 0)
            ok = set_error(cursor->error, "%s:%d: the key \"%s\" is already on line %d", cursor->path,
                           json_line(members[i]), members[i]->string, json_line(members[i - 1]));
    free(members);
    return ok;
}

static bool note_lines(struct cursor *cursor, cJSON *value, int depth)
{
    if (depth > MAX_JSON_DEPTH)
        return set_error(cursor->error, "%s:%d: nested deeper than the limit of %d", cursor->path,
                         cursor->line, MAX_JSON_DEPTH);
    value->valueint = cursor->line;
    if ((value->string && !skip_token(cursor)) || !skip_token(cursor))
        return false;
    for (cJSON *child = value->child; child; child = child->next)
        if (!note_lines(cursor, child, depth + 1))
            return false;
    return !cJSON_IsObject(value) || keys_are_distinct(cursor, value);
}

cJSON *parse_json(const char *path, const char *text, struct error *error)
{
    const char *stop = text;
    cJSON *root = cJSON_ParseWithOpts(text, &stop, true);
    if (!root) {
        explain_json_syntax(path, text, stop, error);
        return NULL;
    }
    /* cJSON skips a byte order mark. */
    struct cursor cursor = {path, text, strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text, 1, error};
    skip_punctuation(&cursor);
    if (note_lines(&cursor, root, 1))
        return root;
    cJSON_Delete(root);
    return NULL;
}

cJSON *read_json_file(const char *path, size_t max_mebibytes, struct error *error)
{
    char *text = read_text_file(path, max_mebibytes, error);
    cJSON *root = text ? parse_json(path, text, error) : NULL;
    free(text);
    return root;
}

cJSON *json_member(const cJSON *object, const char *key)
{
    cJSON *member = object ? object->child : NULL;
    while (member && !(member->string && same_name(member->string, key)))
        member = member->next;
    return member;
}

void json_set_line(cJSON *value, int line)
{
    value->valueint = line;
    for (cJSON *child = value->child; child; child = child->next)
        json_set_line(child, line);
}

void json_append_string(cJSON **list, const char *string)
{
    if (!*list)
        *list = cJSON_CreateArray();
    cJSON_AddItemToArray(*list, cJSON_CreateString(string));
}

const char *json_kind(const cJSON *value)
{
    if (cJSON_IsString(value))
        return "a string";
    if (cJSON_IsNumber(value))
        return "a number";
    if (cJSON_IsArray(value))
        return "a list";
    if (cJSON_IsObject(value))
        return "an object";
    return cJSON_IsBool(value) ? "a boolean" : "null";
}
