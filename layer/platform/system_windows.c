#include "layer/platform/language.h"
#include "layer/platform/module.h"
#include "layer/platform/system.h"
#include "layer/platform/wide_text.h"

#include <stdio.h>
#include <stdlib.h>

struct dc_log_file {
    HANDLE handle;
};

static BOOL CALLBACK prepare_lock(INIT_ONCE *once, void *parameter, void **context)
{
    (void)once, (void)context;
    dc_lock *lock = parameter;
    InitializeCriticalSection(&lock->section);
    lock->is_ready = true;
    return TRUE;
}

void dc_prepare_lock(dc_lock *lock)
{
    InitOnceExecuteOnce(&lock->once, prepare_lock, lock, NULL);
}

bool dc_acquire_at_exit(dc_lock *lock)
{
    dc_prepare_lock(lock);
    /* In a program, unlike a DLL, the holder is still running and soon lets go. */
    for (int milliseconds = 0; milliseconds < 200; milliseconds++) {
        if (TryEnterCriticalSection(&lock->section))
            return true;
        Sleep(1);
    }
    return false;
}

void dc_sleep_one_millisecond(void)
{
    Sleep(1);
}

bool dc_write_slot(const dc_method *slot, dc_method method)
{
    /* A linker may have put code on the same page, and another thread may be running it. */
    const DWORD executable =
        PAGE_EXECUTE | PAGE_EXECUTE_READ | PAGE_EXECUTE_READWRITE | PAGE_EXECUTE_WRITECOPY;
    void *address = (void *)slot;
    MEMORY_BASIC_INFORMATION page;
    DWORD protection;
    if (!VirtualQuery(address, &page, sizeof(page)) ||
        !VirtualProtect(address, sizeof(*slot),
                        page.Protect & executable ? PAGE_EXECUTE_READWRITE : PAGE_READWRITE, &protection))
        return false;
    InterlockedExchangePointer((void **)address, (void *)(uintptr_t)method);
    VirtualProtect(address, sizeof(*slot), protection, &protection);
    return true;
}

static HMODULE module_at(uintptr_t address, DWORD flags)
{
    HMODULE module = NULL;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | flags, (const WCHAR *)address, &module);
    return module;
}

struct dc_address_range dc_module_range(uintptr_t address)
{
    const IMAGE_DOS_HEADER *image = (void *)module_at(address, GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT);
    if (!image)
        return (struct dc_address_range){0};
    const IMAGE_NT_HEADERS *headers = (const void *)((const char *)image + image->e_lfanew);
    return (struct dc_address_range){(uintptr_t)image, headers->OptionalHeader.SizeOfImage};
}

char *dc_module_path(uintptr_t address)
{
    enum {
        MAX_LONG_PATH = 32768
    };
    HMODULE module = module_at(address, GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT);
    WCHAR *wide = module ? calloc(MAX_LONG_PATH, sizeof(*wide)) : NULL;
    char *path = wide && GetModuleFileNameW(module, wide, MAX_LONG_PATH) ? dc_narrow(wide) : NULL;
    free(wide);
    return path;
}

bool dc_identify_module(uintptr_t address, struct dc_module *module)
{
    const struct dc_address_range image = dc_module_range(address);
    struct dc_pe_header header;
    if (!dc_read_pe_header((const unsigned char *)image.start, image.size, &header))
        return false;
    module->base = image.start;
    module->build = header.build;
    return true;
}

char *dc_module_host_path(uintptr_t address)
{
    typedef char *(__cdecl * unix_name_function)(const WCHAR *path);
    const unix_name_function unix_name_of = (unix_name_function)(dc_method)GetProcAddress(
        GetModuleHandleW(L"kernel32.dll"), "wine_get_unix_file_name");
    char *path = dc_module_path(address);
    WCHAR *wide = path && unix_name_of ? dc_widen(path) : NULL;
    char *unix_name = wide ? unix_name_of(wide) : NULL;
    char *copy = unix_name ? _strdup(unix_name) : NULL;
    if (copy) {
        free(path);
        path = copy;
    }
    if (unix_name)
        HeapFree(GetProcessHeap(), 0, unix_name);
    free(wide);
    return path;
}

size_t dc_capture_stack(void **frames, size_t max_count)
{
    return RtlCaptureStackBackTrace(0, (ULONG)max_count, frames, NULL);
}

void dc_pin_module(uintptr_t address)
{
    module_at(address, GET_MODULE_HANDLE_EX_FLAG_PIN);
}

WCHAR *dc_widen(const char *text)
{
    const int size = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    WCHAR *wide = calloc((size_t)size, sizeof(*wide));
    if (wide)
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, size);
    return wide;
}

char *dc_environment(const char *name)
{
    WCHAR *wide_name = dc_widen(name);
    const DWORD size = wide_name ? GetEnvironmentVariableW(wide_name, NULL, 0) : 0;
    WCHAR *wide = size ? calloc(size, sizeof(*wide)) : NULL;
    char *value = wide && GetEnvironmentVariableW(wide_name, wide, size) < size ? dc_narrow(wide) : NULL;
    free(wide);
    free(wide_name);
    return value;
}

void dc_visit_environment(void (*visit)(const char *entry, void *user), void *user)
{
    WCHAR *entries = GetEnvironmentStringsW();
    if (!entries)
        return;
    for (const WCHAR *wide = entries; *wide; wide += wcslen(wide) + 1) {
        char *entry = dc_narrow(wide);
        if (entry)
            visit(entry, user);
        free(entry);
    }
    FreeEnvironmentStringsW(entries);
}

char *dc_absolute_path(const char *path)
{
    WCHAR *wide = dc_widen(path);
    const DWORD size = wide ? GetFullPathNameW(wide, 0, NULL, NULL) : 0;
    WCHAR *full = size ? calloc(size, sizeof(*full)) : NULL;
    char *absolute = full && GetFullPathNameW(wide, size, full, NULL) < size ? dc_narrow(full) : NULL;
    free(full);
    free(wide);
    return absolute;
}

unsigned long dc_process_id(void)
{
    return GetCurrentProcessId();
}

unsigned long dc_thread_id(void)
{
    return GetCurrentThreadId();
}

static bool write_all(HANDLE handle, const char *text)
{
    const DWORD length = (DWORD)strlen(text);
    DWORD written;
    return WriteFile(handle, text, length, &written, NULL) && written == length;
}

void dc_print(const char *text)
{
    /* A console would read bytes in its own code page. */
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    WCHAR *wide = dc_widen(text);
    DWORD ignored;
    if (wide && GetConsoleMode(errors, &ignored))
        WriteConsoleW(errors, wide, (DWORD)wcslen(wide), &ignored, NULL);
    else
        write_all(errors, text);
    if (wide)
        OutputDebugStringW(wide);
    free(wide);
}

bool dc_debugger_is_attached(void)
{
    return IsDebuggerPresent();
}

void dc_break(void)
{
    DebugBreak();
}

FILE *dc_open_for_reading(const char *path)
{
    WCHAR *wide = dc_widen(path);
    FILE *stream = wide ? _wfopen(wide, L"rb") : NULL;
    free(wide);
    return stream;
}

struct dc_log_file *dc_log_open(const char *path)
{
    WCHAR *wide = dc_widen(path);
    struct dc_log_file *file = wide ? malloc(sizeof(*file)) : NULL;
    if (file) {
        file->handle = CreateFileW(wide, GENERIC_READ | FILE_APPEND_DATA,
                                   FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_ALWAYS,
                                   FILE_ATTRIBUTE_NORMAL, NULL);
        if (file->handle == INVALID_HANDLE_VALUE) {
            free(file);
            file = NULL;
        }
    }
    free(wide);
    return file;
}

static bool ends_inside_a_line(HANDLE handle)
{
    LARGE_INTEGER place;
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileSizeEx(handle, &place) || place.QuadPart == 0)
        return false;
    place.QuadPart--;
    OVERLAPPED last_byte = {.Offset = place.LowPart, .OffsetHigh = (DWORD)place.HighPart};
    char last = '\n';
    DWORD count;
    return ReadFile(handle, &last, 1, &count, &last_byte) && last != '\n';
}

bool dc_log_append(struct dc_log_file *file, const char *text)
{
    /* Wine finds the end and writes in two steps, so writers take turns at a byte that no log reaches. */
    OVERLAPPED turn = {.OffsetHigh = 1U << 30};
    const bool locked = LockFileEx(file->handle, LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &turn);
    const bool written =
        (!ends_inside_a_line(file->handle) || write_all(file->handle, "\n")) && write_all(file->handle, text);
    const DWORD error = GetLastError();
    if (locked)
        UnlockFileEx(file->handle, 0, 1, 0, &turn);
    SetLastError(error);
    return written;
}

void dc_log_close(struct dc_log_file *file)
{
    if (file)
        CloseHandle(file->handle);
    free(file);
}

void dc_describe_system_error(char text[DC_SYSTEM_ERROR_SIZE])
{
    WCHAR wide[DC_SYSTEM_ERROR_SIZE / 3] = {0}; /* A UTF-16 unit takes at most three bytes. */
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                      FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                  NULL, GetLastError(), 0, wide, COUNT_OF(wide), NULL);
    while (length > 0 && wcschr(L" .\r\n", wide[length - 1]))
        wide[--length] = 0;
    char *narrow = dc_narrow(wide);
    snprintf(text, DC_SYSTEM_ERROR_SIZE, "%s", narrow ? narrow : "out of memory");
    free(narrow);
}
