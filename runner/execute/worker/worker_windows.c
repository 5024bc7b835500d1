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

enum {
    PLACE_SIZE = MAX_PATH + 32
};

/* "d3d11.dll+0x1234". For an address in no module it gives the address, and returns false. */
static bool describe_place(const void *address, char place[PLACE_SIZE])
{
    const DWORD flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    HMODULE module = NULL;
    char path[MAX_PATH] = "";
    /* Asked about NULL, GetModuleHandleEx would name the program. */
    if (address && GetModuleHandleExA(flags, address, &module))
        GetModuleFileNameA(module, path, sizeof(path) - 1);
    const char *folder_end = strrchr(path, '\\');
    if (folder_end)
        snprintf(place, PLACE_SIZE, "%s+0x%llX", folder_end + 1, (UINT_PTR)address - (UINT_PTR)module);
    else
        snprintf(place, PLACE_SIZE, "address %#llx", (UINT_PTR)address);
    return folder_end;
}

/* If an instruction could not be fetched, nothing has run since the call that pushed its return address. */
static const void *caller_of_bad_address(const EXCEPTION_POINTERS *exception)
{
    const EXCEPTION_RECORD *record = exception->ExceptionRecord;
    const void *caller = NULL;
    if (record->ExceptionCode == EXCEPTION_ACCESS_VIOLATION &&
        record->ExceptionInformation[1] == (ULONG_PTR)record->ExceptionAddress)
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        ReadProcessMemory(GetCurrentProcess(), (void *)exception->ContextRecord->Rsp, &caller, sizeof(caller),
                          NULL);
    return caller;
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception)
{
    const EXCEPTION_RECORD *record = exception->ExceptionRecord;
    char place[PLACE_SIZE];
    char caller[PLACE_SIZE];
    describe_place(record->ExceptionAddress, place);
    const bool has_caller = describe_place(caller_of_bad_address(exception), caller);
    char cause[3 * PLACE_SIZE];
    snprintf(cause, sizeof(cause), "exception 0x%08lX%s at %s%s%s", record->ExceptionCode,
             record->ExceptionCode == EXCEPTION_ACCESS_VIOLATION ? " (access violation)" : "", place,
             has_caller ? ", called from " : "", has_caller ? caller : "");
    end_with(cause, record->ExceptionCode);
    return EXCEPTION_EXECUTE_HANDLER;
}

static void on_abort(int number)
{
    end_with("abort()", (UINT)number);
}

/* Ctrl-C and Ctrl-Break reach every process of the console, and must not look like a crash. */
static BOOL WINAPI ignore_interruption(DWORD event)
{
    return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

void prepare_worker_process(void (*on_fault)(const char *cause))
{
    report_fault = on_fault;
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
    SetUnhandledExceptionFilter(on_exception);
    signal(SIGABRT, on_abort);
    SetConsoleCtrlHandler(ignore_interruption, TRUE);
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
}
