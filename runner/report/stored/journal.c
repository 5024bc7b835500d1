#include "runner/report/stored/journal.h"

#include "runner/base/file_request.h"
#include "runner/base/memory.h"
#include "runner/report/folder.h"
#include "runner/report/stored/results_file.h"

#include <stdlib.h>
#include <string.h>

/* Room in results.csv for the longest status and a time. */
enum {
    ROW_TAIL_WIDTH = 38
};

struct open_file {
    char *path;
    uv_file handle;
};

struct journal {
    struct open_file lines, csv;
    int64_t lines_length;
    int64_t *row_offsets;
};

static bool check_written(const struct open_file *file, int result, struct error *error)
{
    if (result < 0)
        return set_error(error, "%s: cannot write it: %s", file->path, uv_strerror(result));
    return true;
}

static bool open_file(struct open_file *file, const char *folder, const char *name, struct error *error)
{
    uv_fs_t request;
    file->path = format_string("%s/%s", folder, name);
    file->handle = FILE_CALL(&request, open, file->path, UV_FS_O_WRONLY | UV_FS_O_CREAT, 0666);
    return check_written(file, file->handle, error);
}

/* Frees the text. */
static bool write_text_at(const struct open_file *file, int64_t offset, struct text *text,
                          struct error *error)
{
    const int result = write_at(file->handle, offset, text->chars, text->length);
    free(text_take(text));
    return check_written(file, result, error);
}

static void close_file(struct open_file *file)
{
    if (file->path && file->handle >= 0) {
        uv_fs_t request;
        FILE_CALL(&request, close, file->handle);
    }
    free(file->path);
}

/* Trailing zeros keep a row's length the same whatever its status, so that it can be replaced in place. */
static void add_row(struct text *csv, const struct recorded_case *record)
{
    const size_t end = csv->length + strlen(record->name) + ROW_TAIL_WIDTH;
    text_format(csv, "%s,%s,%.6f%0*d", record->name, result_status_text(&record->result),
                record->result.seconds, ROW_TAIL_WIDTH, 0);
    csv->length = end;
    text_add(csv, "\n");
}

static bool list_cases(struct journal *journal, const char *folder, const struct run *run,
                       struct error *error)
{
    struct text text = {0};
    add_results_json(&text, run);
    if (!write_into_folder(folder, RESULTS_FILE, &text, error))
        return false;
    for (size_t i = 0; i < run->case_count; i++) {
        journal->row_offsets[i] = (int64_t)text.length;
        add_row(&text, &run->cases[i]);
    }
    return write_into_folder(folder, RESULTS_CSV_FILE, &text, error);
}

struct journal *journal_open(const char *folder, const struct run *run, struct error *error)
{
    struct journal *journal = allocate(1, sizeof(*journal));
    journal->row_offsets = allocate(run->case_count, sizeof(*journal->row_offsets));
    if (clear_folder(folder, error) && open_file(&journal->lines, folder, JOURNAL_FILE, error) &&
        list_cases(journal, folder, run, error) && open_file(&journal->csv, folder, RESULTS_CSV_FILE, error))
        return journal;
    journal_close(journal);
    return NULL;
}

bool journal_add(struct journal *journal, const struct run *run, size_t index, struct error *error)
{
    struct text text = {0};
    add_case_json(&text, &run->cases[index]);
    text_add(&text, "\n");
    const int64_t offset = journal->lines_length;
    journal->lines_length += (int64_t)text.length;
    if (!write_text_at(&journal->lines, offset, &text, error))
        return false;
    add_row(&text, &run->cases[index]);
    return write_text_at(&journal->csv, journal->row_offsets[index], &text, error);
}

void journal_close(struct journal *journal)
{
    close_file(&journal->lines);
    close_file(&journal->csv);
    free(journal->row_offsets);
    free(journal);
}
