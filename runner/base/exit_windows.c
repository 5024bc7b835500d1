#include "runner/base/exit.h"

#include <windows.h>

#include <tlhelp32.h>

enum {
    MAX_EXIT_WAIT_MILLISECONDS = 250
};

/*
 * Wine 8.0 ends the other threads of an exiting process wherever they are. If wined3d's thread is then inside
 * Mesa or is ending by itself, the process can crash or hang. The wait has a limit, since threads may go on
 * for ever.
 */
void prepare_to_exit(void)
{
    const ULONGLONG deadline = GetTickCount64() + MAX_EXIT_WAIT_MILLISECONDS;
    HANDLE snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
    THREADENTRY32 entry = {.dwSize = sizeof(entry)};
    for (BOOL found = Thread32First(snapshot, &entry); found; found = Thread32Next(snapshot, &entry)) {
        if (entry.th32OwnerProcessID != GetCurrentProcessId() || entry.th32ThreadID == GetCurrentThreadId())
            continue;
        HANDLE thread = OpenThread(SYNCHRONIZE, FALSE, entry.th32ThreadID);
        const ULONGLONG now = GetTickCount64();
        if (thread) {
            WaitForSingleObject(thread, now < deadline ? (DWORD)(deadline - now) : 0);
            CloseHandle(thread);
        }
    }
    CloseHandle(snapshot);
}
