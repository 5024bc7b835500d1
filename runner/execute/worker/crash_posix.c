/* NOLINTNEXTLINE(bugprone-reserved-identifier): for dladdr() and the names of registers. */
#define _GNU_SOURCE

#include "runner/execute/worker/crash.h"

#include "layer/platform/language.h"

#include <dlfcn.h>
#include <elfutils/libdwfl.h>
#include <execinfo.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

enum {
    PLACE_SIZE = 300,
    /* More than the signal handler and the C library put on top of the frames of the crash. */
    MAX_HANDLER_FRAMES = 8,
    SIGNAL_STACK_BYTES = 1 << 20
};

static const int fault_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
static struct sigaction earlier_actions[NSIG];
static const struct crash_observer *observer;

/* "libLLVM.so+0x1234". For an address in no module it gives the address, and returns false. */
static bool describe_place(const char *address, char place[PLACE_SIZE])
{
    Dl_info module;
    if (!dladdr(address, &module)) {
        snprintf(place, PLACE_SIZE, "address %#zx", (size_t)address);
        return false;
    }
    snprintf(place, PLACE_SIZE, "%s+0x%tX", basename(module.dli_fname),
             address - (const char *)module.dli_fbase);
    return true;
}

/*
 * Makes the registers those of the caller of a bad address, where the unwinder has tables to go by. Nothing
 * has run since the call.
 */
#ifdef __aarch64__
#define INSTRUCTION(machine) ((char *)(machine).pc)

static void undo_call(mcontext_t *machine)
{
    machine->pc = machine->regs[30];
}
#else
#define INSTRUCTION(machine) ((char *)(machine).gregs[REG_RIP])

static void undo_call(mcontext_t *machine)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    machine->gregs[REG_RIP] = *(const greg_t *)machine->gregs[REG_RSP];
    machine->gregs[REG_RSP] += (greg_t)sizeof(greg_t);
}
#endif

static void report_cause(int number, const char *instruction, const char *caller_address)
{
    char place[PLACE_SIZE];
    char caller[PLACE_SIZE];
    describe_place(instruction, place);
    const bool has_caller = caller_address && describe_place(caller_address, caller);
    /* An abort always comes from the same place in the C library. */
    const bool has_place = number != SIGABRT;
    char cause[MAX_CRASH_TEXT];
    snprintf(cause, sizeof(cause), "signal %d (SIG%s)%s%s%s%s", number, sigabbrev_np(number),
             has_place ? " at " : "", has_place ? place : "", has_caller ? ", called from " : "",
             has_caller ? caller : "");
    observer->on_fault(cause);
}

/* Gives the number of frames. `resumed` is where the signal's context points. */
static unsigned collect_frames(char *instruction, char *resumed, void *frames[MAX_BACKTRACE_FRAMES])
{
    void *stack[MAX_HANDLER_FRAMES + MAX_BACKTRACE_FRAMES];
    const int depth = backtrace(stack, (int)COUNT_OF(stack));
    int next = 0;
    while (next < depth && stack[next] != resumed)
        next++;
    unsigned count = 0;
    if (instruction != resumed || next == depth)
        frames[count++] = instruction;
    while (next < depth && count < MAX_BACKTRACE_FRAMES)
        frames[count++] = stack[next++];
    return count;
}

/* Separate debug files are found by build id, under /usr/lib/debug. */
static void report_names(void *const *frames, unsigned count)
{
    static const Dwfl_Callbacks callbacks = {.find_elf = dwfl_linux_proc_find_elf,
                                             .find_debuginfo = dwfl_build_id_find_debuginfo};
    Dwfl *process = dwfl_begin(&callbacks);
    if (process && dwfl_linux_proc_report(process, getpid()) == 0 &&
        dwfl_report_end(process, NULL, NULL) == 0) {
        for (unsigned i = 0; i < count; i++) {
            /* A return address is past its call, which may be the last instruction of a function. */
            const Dwarf_Addr address = (Dwarf_Addr)frames[i] - (i > 0);
            Dwfl_Module *module = dwfl_addrmodule(process, address);
            GElf_Off offset = 0;
            GElf_Sym symbol;
            const char *name =
                module ? dwfl_module_addrinfo(module, address, &offset, &symbol, NULL, NULL, NULL) : NULL;
            char place[PLACE_SIZE];
            if (name && offset < symbol.st_size && describe_place(frames[i], place)) {
                char frame[MAX_CRASH_TEXT];
                snprintf(frame, sizeof(frame), "%s %s", place, name);
                observer->on_frame(i, frame);
            }
        }
    }
    dwfl_end(process);
}

static void report_crash(int number, bool is_bad_call, mcontext_t *machine)
{
    const mcontext_t original = *machine;
    if (is_bad_call)
        undo_call(machine);
    report_cause(number, INSTRUCTION(original), is_bad_call ? INSTRUCTION(*machine) : NULL);
    void *frames[MAX_BACKTRACE_FRAMES];
    const unsigned count = collect_frames(INSTRUCTION(original), INSTRUCTION(*machine), frames);
    *machine = original;
    for (unsigned i = 0; i < count; i++) {
        char place[PLACE_SIZE];
        describe_place(frames[i], place);
        observer->on_frame(i, place);
    }
    report_names(frames, count);
}

static void on_signal(int number, siginfo_t *info, void *context)
{
    static atomic_int reporting_thread;
    mcontext_t *machine = &((ucontext_t *)context)->uc_mcontext;
    const bool was_sent = info->si_code <= SI_USER;
    int earlier_thread = 0;
    if (atomic_compare_exchange_strong(&reporting_thread, &earlier_thread, gettid()))
        report_crash(number, !was_sent && number == SIGSEGV && info->si_addr == INSTRUCTION(*machine),
                     machine);
    else if (earlier_thread != gettid())
        sleep(MAX_BACKTRACE_SECONDS); /* Or this thread would end the process during the other's report. */

    /* On return the instruction faults again, for a core dump or a sanitizer's report. */
    sigaction(number, &earlier_actions[number], NULL);
    if (was_sent)
        raise(number);
}

void prepare_worker_process(const struct crash_observer *crash_observer)
{
    observer = crash_observer;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* The first call loads the unwinder, which would not be safe in a signal handler. */
    backtrace(&(void *){NULL}, 1);
    /* Lets the handler run when this thread's stack has overflowed. */
    static char signal_stack[SIGNAL_STACK_BYTES];
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof(signal_stack)}, NULL);
    const struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t i = 0; i < COUNT_OF(fault_signals); i++)
        sigaction(fault_signals[i], &action, &earlier_actions[fault_signals[i]]);
}
