#include "runner/schedule/interruption.h"

#include "layer/platform/language.h"

#include <signal.h>
#include <time.h>
#include <uv.h>

static bool signalled;

static void on_signal(uv_signal_t *watcher, int number)
{
    (void)watcher;
    (void)number;
    signalled = true;
}

void watch_for_interruption(void)
{
#ifdef _WIN32
    /* libuv's names for Ctrl-C, Ctrl-Break and a console that is closed. It never delivers SIGTERM here. */
    static const int numbers[] = {SIGINT, SIGBREAK, SIGHUP};
#else
    static const int numbers[] = {SIGINT, SIGTERM};
#endif
    static uv_signal_t watchers[COUNT_OF(numbers)];
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        uv_signal_init(uv_default_loop(), &watchers[i]);
        uv_signal_start(&watchers[i], on_signal, numbers[i]);
        uv_unref((uv_handle_t *)&watchers[i]);
    }
}

bool interrupted(void)
{
    return signalled;
}

bool wait_for_events(void)
{
    if (!signalled)
        uv_run(uv_default_loop(), UV_RUN_ONCE);
    return !signalled;
}

void let_events_gather(void)
{
#ifndef _WIN32
    nanosleep(&(struct timespec){.tv_nsec = 500000}, NULL);
#endif
}
