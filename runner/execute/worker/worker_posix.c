/* NOLINTNEXTLINE(bugprone-reserved-identifier): for dladdr() and the names of registers. */
#define _GNU_SOURCE

#include "runner/execute/worker/worker.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>

enum {
    PLACE_SIZE = 200
};

/* SIGABRT is left out, since it always comes from the same place in the C library. */
static const int fault_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
static struct sigaction earlier_actions[NSIG];
static void (*report_fault)(const char *cause);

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

/* The faulting instruction, and where the return address is just after a call. */
#ifdef __aarch64__
#define INSTRUCTION(machine) ((const char *)(machine).pc)
#define RETURN_ADDRESS(machine) ((const char *)(machine).regs[30])
#else
#define INSTRUCTION(machine) ((const char *)(machine).gregs[REG_RIP])
#define RETURN_ADDRESS(machine) (*(const char *const *)(machine).gregs[REG_RSP])
#endif

static void on_signal(int number, siginfo_t *info, void *context)
{
    const ucontext_t *interrupted = context;
    const char *instruction = INSTRUCTION(interrupted->uc_mcontext);
    const bool was_sent = info->si_code <= SI_USER;
    const bool is_bad_call = !was_sent && number == SIGSEGV && info->si_addr == instruction;

    char place[PLACE_SIZE];
    char caller[PLACE_SIZE];
    describe_place(instruction, place);
    const bool has_caller = is_bad_call && describe_place(RETURN_ADDRESS(interrupted->uc_mcontext), caller);
    char cause[3 * PLACE_SIZE];
    snprintf(cause, sizeof(cause), "signal %d (SIG%s) at %s%s%s", number, sigabbrev_np(number), place,
             has_caller ? ", called from " : "", has_caller ? caller : "");
    report_fault(cause);

    /* On return the instruction faults again, for a core dump or a sanitizer's report. */
    sigaction(number, &earlier_actions[number], NULL);
    if (was_sent)
        raise(number);
}

void prepare_worker_process(void (*on_fault)(const char *cause))
{
    report_fault = on_fault;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t i = 0; i < COUNT_OF(fault_signals); i++)
        sigaction(fault_signals[i], &action, &earlier_actions[fault_signals[i]]);
}
