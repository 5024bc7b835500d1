/* Nothing here ties a worker to its parent: libuv's job object does on Windows, and wine-session on Linux. */
#include "runner/execute/worker/worker.h"

#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdio.h>

static void (*report_fault)(const char *cause);

/* Left to the system, a crash would wait for a debugger and look like a hang. */
static void end_with(const char *cause, UINT code)
{
    report_fault(cause);
    /* NOLINTNEXTLINE(bugprone-signal-handler): Windows calls SIGABRT's handler from abort() itself. */
    TerminateProcess(GetCurrentProcess(), code);
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception)
{
    const EXCEPTION_RECORD *record = exception->ExceptionRecord;
    HMODULE module = NULL;
    char path[MAX_PATH] = "";
    if (GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, record->ExceptionAddress, &module))
        GetModuleFileNameA(module, path, sizeof(path) - 1);
    const char *folder_end = strrchr(path, '\\');
    char cause[2 * MAX_PATH];
    snprintf(cause, sizeof(cause), "exception 0x%08lX%s at %s+0x%llX", record->ExceptionCode,
             record->ExceptionCode == EXCEPTION_ACCESS_VIOLATION ? " (access violation)" : "",
             folder_end ? folder_end + 1 : "0", (UINT_PTR)record->ExceptionAddress - (UINT_PTR)module);
    end_with(cause, record->ExceptionCode);
    return EXCEPTION_EXECUTE_HANDLER;
}

static void on_abort(int number)
{
    end_with("abort()", (UINT)number);
}

void prepare_worker_process(void (*on_fault)(const char *cause))
{
    report_fault = on_fault;
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
    SetUnhandledExceptionFilter(on_exception);
    signal(SIGABRT, on_abort);
    /* Ctrl-C reaches every process of the console, and must not look like a crash. */
    SetConsoleCtrlHandler(NULL, TRUE);
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
}
