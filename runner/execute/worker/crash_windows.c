/* Nothing here ties a worker to its parent: libuv's job object does on Windows, and wine-session on Linux. */
#include "runner/execute/worker/crash.h"

#include "layer/platform/direct3d.h"
#include "layer/platform/language.h"

#include <dbghelp.h>
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>

enum {
    PLACE_SIZE = MAX_PATH + 32,
    MAX_SYMBOL_LENGTH = 600,
    THREAD_START_FRAMES = 2, /* In kernel32.dll and ntdll.dll. */
    /* What the exception filter has left of the main thread's stack after an overflow. */
    GUARANTEED_STACK_BYTES = 64 * 1024
};

static const struct crash_observer *observer;

/* Not on the stack, of which little may be left. */
static DWORD64 frames[MAX_BACKTRACE_FRAMES];
static unsigned frame_count;

/* NULL for an address in no module. */
static HMODULE module_at(DWORD64 address)
{
    const DWORD flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    HMODULE module = NULL;
    /* Asked about NULL, GetModuleHandleEx would name the program. */
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    return address && GetModuleHandleExA(flags, (const char *)address, &module) ? module : NULL;
}

/* "d3d11.dll+0x1234". For an address in no module it gives the address, and returns false. */
static bool describe_place(DWORD64 address, char place[PLACE_SIZE])
{
    HMODULE module = module_at(address);
    char path[MAX_PATH] = "";
    if (module)
        GetModuleFileNameA(module, path, sizeof(path) - 1);
    const char *folder_end = strrchr(path, '\\');
    if (folder_end)
        snprintf(place, PLACE_SIZE, "%s+0x%llX", folder_end + 1, address - (DWORD64)module);
    else
        snprintf(place, PLACE_SIZE, "address %#llx", address);
    return folder_end;
}

/* 0 if the stack cannot be read. */
static DWORD64 top_of_stack(const CONTEXT *context)
{
    DWORD64 value = 0;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    ReadProcessMemory(GetCurrentProcess(), (void *)context->Rsp, &value, sizeof(value), NULL);
    return value;
}

/* Each frame is reported at once, in case the stack is so damaged that the next one faults. */
static void report_frames(CONTEXT *context)
{
    while (frame_count < MAX_BACKTRACE_FRAMES && (frame_count == 0 || module_at(context->Rip))) {
        char place[PLACE_SIZE];
        describe_place(context->Rip, place);
        observer->on_frame(frame_count, place);
        frames[frame_count++] = context->Rip;

        DWORD64 base = 0, establisher = 0;
        void *handler_data = NULL;
        RUNTIME_FUNCTION *function = RtlLookupFunctionEntry(context->Rip, &base, NULL);
        if (function) {
            RtlVirtualUnwind(UNW_FLAG_NHANDLER, base, context->Rip, function, context, &handler_data,
                             &establisher, NULL);
        } else {
            /* A leaf function or a bad address, with only the return address on the stack. */
            context->Rip = top_of_stack(context);
            context->Rsp += sizeof(DWORD64);
        }
    }
}

/*
 * DbgHelp takes any value for a process if it is told of each module. Given the real process, Wine's would
 * first read every Linux library in it, which takes half a second.
 */
static void *const symbol_session = frames;

/* NULL if there is none. */
static const char *find_symbol(DWORD64 address)
{
    HMODULE module = module_at(address);
    WCHAR path[MAX_PATH] = L"";
    if (!module || !GetModuleFileNameW(module, path, COUNT_OF(path) - 1))
        return NULL;
    if (!SymGetModuleBase64(symbol_session, address))
        SymLoadModuleExW(symbol_session, NULL, path, NULL, (DWORD64)module, 0, NULL, 0);

    static union {
        SYMBOL_INFO info;
        char room[sizeof(SYMBOL_INFO) + MAX_SYMBOL_LENGTH];
    } symbol;
    symbol.info = (SYMBOL_INFO){.SizeOfStruct = sizeof(SYMBOL_INFO), .MaxNameLen = MAX_SYMBOL_LENGTH};
    DWORD64 offset = 0, base = 0;
    if (!SymFromAddr(symbol_session, address, &offset, &symbol.info))
        return NULL;
    /* In a stripped DLL the nearest symbol is some export, which belongs to another function. */
    const RUNTIME_FUNCTION *function = RtlLookupFunctionEntry(address, &base, NULL);
    const bool is_in_same_function = function && symbol.info.Address >= base + function->BeginAddress;
    return is_in_same_function ? symbol.info.Name : NULL;
}

static DWORD WINAPI report_names(void *unused)
{
    (void)unused;
    SymSetOptions(SYMOPT_UNDNAME | SYMOPT_FAIL_CRITICAL_ERRORS | SYMOPT_NO_PROMPTS);
    if (!SymInitialize(symbol_session, NULL, FALSE))
        return 0;
    /* Reading a module's symbols is slow, and neither the runner's frames nor the thread's start explain a
     * crash. */
    for (unsigned i = 0; i < frame_count; i++) {
        const bool starts_thread = i > 0 && i + THREAD_START_FRAMES >= frame_count;
        if (starts_thread || module_at(frames[i]) == GetModuleHandleA(NULL))
            continue;
        /* A return address is past its call, which may be the last instruction of a function. */
        const char *name = find_symbol(frames[i] - (i > 0));
        char place[PLACE_SIZE];
        if (name && describe_place(frames[i], place)) {
            char frame[MAX_CRASH_TEXT];
            snprintf(frame, sizeof(frame), "%s %s", place, name);
            observer->on_frame(i, frame);
        }
    }
    return 0;
}

/* Left to the system, a crash would wait for a debugger and look like a hang. */
static void end_with(const char *cause, CONTEXT *context, UINT code)
{
    static volatile LONG reporting_thread;
    static DWORD naming_thread;
    const DWORD self = GetCurrentThreadId();
    const DWORD earlier_thread = (DWORD)InterlockedCompareExchange(&reporting_thread, (LONG)self, 0);
    if (earlier_thread == 0) {
        observer->on_fault(cause);
        report_frames(context);
        /* DbgHelp needs a whole stack of its own. */
        HANDLE thread = CreateThread(NULL, 0, report_names, NULL, 0, &naming_thread);
        if (thread)
            WaitForSingleObject(thread, MAX_BACKTRACE_SECONDS * 1000);
    } else if (self != earlier_thread && self != naming_thread) {
        /* Or this thread would end the process during the other's report. */
        Sleep(MAX_BACKTRACE_SECONDS * 1000);
    }
    TerminateProcess(GetCurrentProcess(), code);
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception)
{
    const EXCEPTION_RECORD *record = exception->ExceptionRecord;
    const bool is_access_violation = record->ExceptionCode == EXCEPTION_ACCESS_VIOLATION;
    /* If an instruction could not be fetched, nothing has run since the call that pushed its return address.
     */
    const bool is_bad_call =
        is_access_violation && record->ExceptionInformation[1] == (ULONG_PTR)record->ExceptionAddress;
    char place[PLACE_SIZE];
    char caller[PLACE_SIZE];
    describe_place((DWORD64)record->ExceptionAddress, place);
    const bool has_caller = is_bad_call && describe_place(top_of_stack(exception->ContextRecord), caller);
    char cause[MAX_CRASH_TEXT];
    snprintf(cause, sizeof(cause), "exception 0x%08lX%s at %s%s%s", record->ExceptionCode,
             is_access_violation ? " (access violation)" : "", place, has_caller ? ", called from " : "",
             has_caller ? caller : "");
    end_with(cause, exception->ContextRecord, record->ExceptionCode);
    return EXCEPTION_EXECUTE_HANDLER;
}

/* Windows calls this from abort() itself, so it may do what an asynchronous handler may not. */
static void on_abort(int number)
{
    CONTEXT context;
    RtlCaptureContext(&context);
    end_with("abort()", &context, (UINT)number);
}

/* Ctrl-C and Ctrl-Break reach every process of the console, and must not look like a crash. */
static BOOL WINAPI ignore_interruption(DWORD event)
{
    return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

void prepare_worker_process(const struct crash_observer *crash_observer)
{
    observer = crash_observer;
    SetThreadStackGuarantee(&(ULONG){GUARANTEED_STACK_BYTES});
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
    SetUnhandledExceptionFilter(on_exception);
    signal(SIGABRT, on_abort);
    SetConsoleCtrlHandler(ignore_interruption, TRUE);
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
}
