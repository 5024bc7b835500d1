#include "runner/launch/process_tree_windows.h"

#include "layer/platform/system.h"
#include "runner/base/files.h"
#include "runner/base/memory.h"
#include "runner/execute/worker/system_windows.h"
#include "runner/launch/executables.h"

#include <stdlib.h>

enum {
    MAX_PATH_LENGTH = 4096,
    RECOUNT_MILLISECONDS = 1000,
};

struct process {
    DWORD id;
    HANDLE handle;
    char *path; /* NULL until it is known. */
};

struct process_tree {
    HANDLE job, port;
    DWORD program_id;
    bool has_program_ended;
    struct process *running;
    size_t running_count;
    struct text *failures;
};

/* For the console's handler, which gets no argument. */
static HANDLE job_to_interrupt;
static volatile bool was_interrupted;

static BOOL WINAPI on_console_event(DWORD event)
{
    (void)event;
    was_interrupted = true;
    return TerminateJobObject(job_to_interrupt, EXIT_COULD_NOT_RUN);
}

/* Quotes an argument as the C runtime expects: backslashes are doubled only where a quote follows them. */
static void add_argument(struct text *line, const char *argument)
{
    if (*argument && !strpbrk(argument, " \t\n\"*?")) {
        text_format(line, " %s", argument);
        return;
    }
    text_add(line, " \"");
    for (const char *at = argument; *at; at++) {
        const char after_backslashes = at[strspn(at, "\\")];
        if (after_backslashes == '"' || !after_backslashes)
            text_add(line, "\\");
        text_add_bytes(line, at, 1);
    }
    text_add(line, "\"");
}

static bool system_error(struct error *error, const char *program)
{
    char reason[DC_SYSTEM_ERROR_SIZE];
    dc_describe_system_error(reason);
    return set_error(error, "cannot start %s: %s", name_of(program), reason);
}

static bool create_suspended(const struct launch *launch, PROCESS_INFORMATION *created, struct error *error)
{
    struct text line = {0};
    text_format(&line, "\"%s\"", launch->program);
    for (size_t i = 0; i < launch->argument_count; i++)
        add_argument(&line, launch->arguments[i]);
    WCHAR *program = exit_if_null(dc_widen(launch->program));
    WCHAR *wide_line = exit_if_null(dc_widen(line.chars));
    STARTUPINFOW start = {
        .cb = sizeof(start),
        .dwFlags = STARTF_USESTDHANDLES,
        .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
        .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
        .hStdError = GetStdHandle(STD_ERROR_HANDLE),
    };
    const bool ok =
        CreateProcessW(program, wide_line, NULL, NULL, TRUE, CREATE_SUSPENDED, NULL, NULL, &start, created) ||
        system_error(error, launch->program);
    free(wide_line);
    free(program);
    free(line.chars);
    return ok;
}

static HANDLE create_job(DWORD limit_flags)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags = limit_flags};
    HANDLE job = CreateJobObjectW(NULL, NULL);
    return SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof(limits)) ? job
                                                                                                    : NULL;
}

/* A child that asks to leave its job leaves the inner one, so the call succeeds and the child is still seen.
 */
static bool put_in_jobs(struct process_tree *tree, HANDLE process)
{
    tree->job = create_job(JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE);
    tree->port = CreateIoCompletionPort(INVALID_HANDLE_VALUE, NULL, 0, 1);
    JOBOBJECT_ASSOCIATE_COMPLETION_PORT port = {.CompletionPort = tree->port};
    return SetInformationJobObject(tree->job, JobObjectAssociateCompletionPortInformation, &port,
                                   sizeof(port)) &&
           AssignProcessToJobObject(tree->job, process) &&
           AssignProcessToJobObject(create_job(JOB_OBJECT_LIMIT_BREAKAWAY_OK), process);
}

/* Wine knows the path only once the process has started, and Windows only until it has ended. */
static void learn_path(struct process *process)
{
    WCHAR path[MAX_PATH_LENGTH];
    DWORD length = COUNT_OF(path);
    if (!process->path && QueryFullProcessImageNameW(process->handle, 0, path, &length) && length > 0)
        process->path = from_wide(path);
}

static void follow_child(struct process_tree *tree, DWORD id)
{
    struct process child = {id, OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, id), NULL};
    if (!child.handle)
        return;
    learn_path(&child);
    *APPEND(tree->running, tree->running_count) = child;
}

static char *in_system_folder(UINT(WINAPI *get_folder)(WCHAR *, UINT), const char *name)
{
    WCHAR wide[MAX_PATH] = L"";
    get_folder(wide, COUNT_OF(wide));
    char *folder = from_wide(wide);
    char *path = format_string("%s\\%s", folder, name);
    free(folder);
    return path;
}

/* Why a child would find another d3d11.dll than the layer. NULL if it finds the layer, or is the system's. */
static const char *why_out_of_reach(const char *path)
{
    char *windows = in_system_folder(GetWindowsDirectoryW, "");
    char *in_system32 = in_system_folder(GetSystemDirectoryW, "d3d11.dll");
    char *beside = path_beside(path, "d3d11.dll");
    struct error ignored;
    const char *reason = NULL;
    if (_strnicmp(path, windows, strlen(windows)) == 0 || !path_exists(path))
        reason = NULL;
    else if (!check_program(path, &ignored))
        reason = "it is not a 64-bit program";
    else if (path_exists(beside) && !is_drop_in_dll(beside))
        reason =
            "another d3d11.dll lies beside it. Launch it directly, or move that DLL to a --driver folder";
    else if (!path_exists(beside) && !is_drop_in_dll(in_system32))
        reason = "on Windows, launch reaches only the first process. Launch it directly, or copy the "
                 "drop-in d3d11.dll beside it";
    free(beside);
    free(in_system32);
    free(windows);
    return reason;
}

/* An NTSTATUS warning or error, as of a breakpoint or an access violation, or an uncaught C++ exception. */
static bool is_exception(DWORD status)
{
    const DWORD severity = status >> 28;
    return severity == 0x8 || severity == 0xC || severity == 0xE;
}

static void judge_ending(struct process_tree *tree, const struct process *process)
{
    const char *name = name_of(process->path);
    const bool is_program = process->id == tree->program_id;
    tree->has_program_ended |= is_program;
    DWORD status = 0;
    GetExitCodeProcess(process->handle, &status);
    if (status == (DWORD)STATUS_DLL_NOT_FOUND)
        text_format(tree->failures, "%s did not start, as a DLL that it needs is missing\n", name);
    else if (is_exception(status))
        text_format(tree->failures, "%s crashed with exception 0x%08lX\n", name, status);
    else if (status != 0 && tree->has_program_ended) /* Until then, the program can judge its children. */
        text_format(tree->failures, "%s failed with exit status %ld\n", name, (long)status);

    const char *reason = is_program ? NULL : why_out_of_reach(process->path);
    if (reason)
        text_format(tree->failures, "%s was not checked: %s\n", name, reason);
}

static void note_ending(struct process_tree *tree, struct process *process)
{
    learn_path(process);
    /* A process without a path never started, and its parent was told so. */
    if (process->path)
        judge_ending(tree, process);
    CloseHandle(process->handle);
    free(process->path);
    *process = tree->running[--tree->running_count];
}

static bool has_running_process(HANDLE job)
{
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION counts;
    return QueryInformationJobObject(job, JobObjectBasicAccountingInformation, &counts, sizeof(counts),
                                     NULL) &&
           counts.ActiveProcesses > 0;
}

static void follow_processes(struct process_tree *tree)
{
    for (bool is_running = true; is_running;) {
        DWORD message;
        ULONG_PTR key;
        OVERLAPPED *subject;
        /* Windows does not promise to deliver a job's messages, so the processes are also counted. */
        if (!GetQueuedCompletionStatus(tree->port, &message, &key, &subject, RECOUNT_MILLISECONDS)) {
            is_running = has_running_process(tree->job);
            continue;
        }
        const DWORD id = (DWORD)(uintptr_t)subject;
        is_running = message != JOB_OBJECT_MSG_ACTIVE_PROCESS_ZERO;
        if (message == JOB_OBJECT_MSG_NEW_PROCESS && id != tree->program_id)
            follow_child(tree, id);
        if (message == JOB_OBJECT_MSG_EXIT_PROCESS || message == JOB_OBJECT_MSG_ABNORMAL_EXIT_PROCESS)
            for (size_t i = 0; i < tree->running_count; i++)
                if (tree->running[i].id == id)
                    note_ending(tree, &tree->running[i]);
    }
    while (tree->running_count > 0)
        note_ending(tree, &tree->running[0]);
}

bool run_process_tree(struct launch *launch, const struct preloads *preloads, struct error *error)
{
    /* This starts Wine's desktop process, which would otherwise be a child of the program that never ends. */
    GetDesktopWindow();
    PROCESS_INFORMATION created;
    if (!create_suspended(launch, &created, error))
        return false;
    struct process_tree tree = {.program_id = created.dwProcessId, .failures = &launch->failures};
    if (!preload(created.hProcess, preloads, error) ||
        !(put_in_jobs(&tree, created.hProcess) || system_error(error, launch->program))) {
        TerminateProcess(created.hProcess, EXIT_COULD_NOT_RUN);
        return false;
    }
    *APPEND(tree.running, tree.running_count) =
        (struct process){created.dwProcessId, created.hProcess, copy_string(launch->program)};
    job_to_interrupt = tree.job;
    SetConsoleCtrlHandler(on_console_event, TRUE);
    /* The runner has set the console's output to UTF-8. The input still has the user's code page. */
    const UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(GetConsoleCP());
    ResumeThread(created.hThread);
    CloseHandle(created.hThread);

    follow_processes(&tree);
    SetConsoleOutputCP(code_page);
    SetConsoleCtrlHandler(on_console_event, FALSE);
    free(tree.running);
    if (was_interrupted) {
        text_drop_start(&launch->failures, launch->failures.length);
        text_add(&launch->failures, "the run was interrupted\n");
    }
    return true;
}
