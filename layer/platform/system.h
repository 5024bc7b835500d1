/* What the layer needs from the operating system. All text is UTF-8. */
#ifndef LAYER_PLATFORM_SYSTEM_H
#define LAYER_PLATFORM_SYSTEM_H

#include "layer/platform/direct3d.h"
#include "layer/platform/language.h"

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* A lock is static and starts as DC_UNLOCKED. The thread that holds it must not take it again. */
#ifdef _WIN32
#include <stdatomic.h>
/* Under Wine, an SRW lock takes five times as long, and each creation and release of an object takes a lock.
 */
typedef struct {
    INIT_ONCE once;
    atomic_bool is_ready;
    CRITICAL_SECTION section;
} dc_lock;
#define DC_UNLOCKED                                                                                          \
    {                                                                                                        \
        .once = INIT_ONCE_STATIC_INIT                                                                        \
    }

RARELY_CALLED void dc_prepare_lock(dc_lock *lock);

static inline void dc_acquire(dc_lock *lock)
{
    if (!lock->is_ready)
        dc_prepare_lock(lock);
    EnterCriticalSection(&lock->section);
}

static inline void dc_unlock(dc_lock *lock)
{
    LeaveCriticalSection(&lock->section);
}
#else
#include <pthread.h>
typedef pthread_mutex_t dc_lock;
#define DC_UNLOCKED PTHREAD_MUTEX_INITIALIZER

void dc_acquire(dc_lock *lock);
void dc_unlock(dc_lock *lock);
#endif

/* For exit handlers. Windows has ended the other threads by then, so a held lock would stay held. */
bool dc_acquire_at_exit(dc_lock *lock);

/* It keeps errno and the last error. */
void dc_sleep_one_millisecond(void);

/* Any entry of a vtable. */
typedef void (*dc_method)(void);

/* Stores `method` in one step, even on a read-only page, whose protection is then put back. */
bool dc_write_slot(const dc_method *slot, dc_method method);

struct dc_address_range {
    uintptr_t start;
    uintptr_t size;
};

static inline bool dc_range_holds(struct dc_address_range range, uintptr_t address)
{
    return address - range.start < range.size;
}

/* Where the code of the library or program that holds `address` is. Empty if none holds it. */
struct dc_address_range dc_module_range(uintptr_t address);

/* The file of the library or program that holds `address`. To be freed. NULL if none holds it. */
char *dc_module_path(uintptr_t address);

/* Keeps the library that holds `address` loaded until the process ends. */
void dc_pin_module(uintptr_t address);

/* Stores the return addresses of the calling thread, innermost first, and returns their number. */
size_t dc_capture_stack(void **frames, size_t max_count);

/* To be freed. NULL if the variable is not set. */
char *dc_environment(const char *name);

/* Calls `visit` with each entry of the environment, as NAME=value. */
void dc_visit_environment(void (*visit)(const char *entry, void *user), void *user);

/* `path` as seen from the current directory. To be freed. NULL on failure. */
char *dc_absolute_path(const char *path);

unsigned long dc_process_id(void);

/* The number by which debuggers know the calling thread. */
unsigned long dc_thread_id(void);

/* A number that no other running thread has, and that is never 0. It takes no system call. */
static inline uintptr_t dc_thread_token(void)
{
#if defined(__MINGW32__) && defined(__x86_64__)
    /* NtCurrentTeb, whose MinGW definition GCC 12 takes for a read through a NULL pointer. */
    uintptr_t block;
    __asm__("movq %%gs:0x30, %0" : "=r"(block));
    return block;
#elif defined(_WIN32)
    return (uintptr_t)NtCurrentTeb();
#else
    return (uintptr_t)pthread_self();
#endif
}

/* To stderr and the debugger. */
void dc_print(const char *text);

bool dc_debugger_is_attached(void);
void dc_break(void);

/* fopen() in binary mode, for a UTF-8 path. */
FILE *dc_open_for_reading(const char *path);

/* A file to which other processes may be appending too. A line that one left unfinished is ended first. */
struct dc_log_file;

/* On failure, these return NULL or false, and dc_describe_system_error() says why. */
struct dc_log_file *dc_log_open(const char *path);
bool dc_log_append(struct dc_log_file *file, const char *text);

/* NULL is allowed. */
void dc_log_close(struct dc_log_file *file);

enum {
    DC_SYSTEM_ERROR_SIZE = 768
};

void dc_describe_system_error(char text[DC_SYSTEM_ERROR_SIZE]);

#ifdef _WIN32
/* To be freed. NULL if out of memory. */
WCHAR *dc_widen(const char *text);
#endif

#endif
