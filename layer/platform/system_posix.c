/* For dl_iterate_phdr, dladdr and gettid. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include "layer/platform/module.h"
#include "layer/platform/system.h"

#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

struct dc_log_file {
    int descriptor;
};

void dc_acquire(dc_lock *lock)
{
    pthread_mutex_lock(lock);
}

void dc_unlock(dc_lock *lock)
{
    pthread_mutex_unlock(lock);
}

bool dc_acquire_at_exit(dc_lock *lock)
{
    dc_acquire(lock);
    return true;
}

void dc_sleep_one_millisecond(void)
{
    clock_nanosleep(CLOCK_MONOTONIC, 0, &(const struct timespec){.tv_nsec = 1000000}, NULL);
}

/* mprotect does not tell the protection that it replaces. -1 if the address is not mapped. */
static int protection_at(uintptr_t address)
{
    FILE *maps = fopen("/proc/self/maps", "re");
    if (!maps)
        return -1;

    int protection = -1;
    char *line = NULL;
    size_t size = 0;
    while (protection < 0 && getline(&line, &size, maps) > 0) {
        char *rest = NULL; /* A line begins "start-end rwx". */
        const uintptr_t start = strtoul(line, &rest, 16);
        const uintptr_t end = strtoul(rest + 1, &rest, 16);
        if (start <= address && address < end)
            protection = (rest[1] == 'r' ? PROT_READ : 0) | (rest[2] == 'w' ? PROT_WRITE : 0) |
                         (rest[3] == 'x' ? PROT_EXEC : 0);
    }
    free(line);
    fclose(maps);
    return protection;
}

bool dc_write_slot(const dc_method *slot, dc_method method)
{
    const size_t page_size = (size_t)sysconf(_SC_PAGESIZE);
    void *page = (void *)((uintptr_t)slot / page_size * page_size);
    const int protection = protection_at((uintptr_t)slot);
    if (protection < 0 || mprotect(page, page_size, protection | PROT_WRITE) != 0)
        return false;
    atomic_store((_Atomic(dc_method) *)slot, method);
    mprotect(page, page_size, protection);
    return true;
}

struct module_search {
    uintptr_t address;
    struct dc_address_range found;
    struct dl_phdr_info module; /* The one that was found. */
};

static int consider_module(struct dl_phdr_info *module, size_t size, void *data)
{
    (void)size;
    struct module_search *search = data;
    for (size_t i = 0; i < module->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &module->dlpi_phdr[i];
        const struct dc_address_range range = {module->dlpi_addr + segment->p_vaddr, segment->p_memsz};
        if (segment->p_type == PT_LOAD && dc_range_holds(range, search->address))
            search->found = range;
    }
    search->module = *module;
    return search->found.size != 0;
}

struct dc_address_range dc_module_range(uintptr_t address)
{
    struct module_search search = {.address = address};
    dl_iterate_phdr(consider_module, &search);
    return search.found;
}

char *dc_module_path(uintptr_t address)
{
    Dl_info module;
    return dladdr((void *)address, &module) ? strdup(module.dli_fname) : NULL;
}

static size_t align_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

static void find_build_id(const unsigned char *notes, const ElfW(Phdr) * segment, struct dc_build_id *id)
{
    const size_t alignment = segment->p_align == 8 ? 8 : 4;
    for (size_t start = 0; start + sizeof(ElfW(Nhdr)) <= segment->p_memsz;) {
        ElfW(Nhdr) note;
        memcpy(&note, notes + start, sizeof(note));
        const unsigned char *owner = notes + start + sizeof(note);
        const size_t content = align_up(start + sizeof(note) + note.n_namesz, alignment);
        if (note.n_type == NT_GNU_BUILD_ID && note.n_namesz == sizeof("GNU") &&
            memcmp(owner, "GNU", sizeof("GNU")) == 0)
            *id = dc_elf_build_id(notes + content, note.n_descsz);
        start = align_up(content + note.n_descsz, alignment);
    }
}

bool dc_identify_module(uintptr_t address, struct dc_module *module)
{
    struct module_search search = {.address = address};
    if (!dl_iterate_phdr(consider_module, &search))
        return false;
    module->base = search.module.dlpi_addr;
    for (size_t i = 0; i < search.module.dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &search.module.dlpi_phdr[i];
        if (segment->p_type == PT_NOTE)
            find_build_id((const unsigned char *)(module->base + segment->p_vaddr), segment, &module->build);
    }
    return true;
}

char *dc_module_host_path(uintptr_t address)
{
    struct module_search search = {.address = address};
    if (!dl_iterate_phdr(consider_module, &search))
        return NULL;
    /* The program itself has no name here. A file that was deleted has no real path. */
    const char *name = search.module.dlpi_name;
    char *path = realpath(name[0] ? name : "/proc/self/exe", NULL);
    return path ? path : dc_module_path(address);
}

size_t dc_capture_stack(void **frames, size_t max_count)
{
    return (size_t)backtrace(frames, (int)max_count);
}

void dc_pin_module(uintptr_t address)
{
    Dl_info module;
    /* This fails for the main program, which needs no pinning. */
    if (dladdr((void *)address, &module))
        dlopen(module.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

char *dc_environment(const char *name)
{
    const char *value = getenv(name);
    return value ? strdup(value) : NULL;
}

void dc_visit_environment(void (*visit)(const char *entry, void *user), void *user)
{
    for (char **entry = environ; entry && *entry; entry++)
        visit(*entry, user);
}

char *dc_absolute_path(const char *path)
{
    if (path[0] == '/')
        return strdup(path);
    char *directory = getcwd(NULL, 0);
    char *absolute = NULL;
    if (directory && asprintf(&absolute, "%s/%s", directory, path) < 0)
        absolute = NULL;
    free(directory);
    return absolute;
}

unsigned long dc_process_id(void)
{
    return (unsigned long)getpid();
}

unsigned long dc_thread_id(void)
{
    return (unsigned long)gettid();
}

/* O_APPEND makes each write whole, so only a full disk or a signal needs a second one. */
static bool write_all(int descriptor, const char *text)
{
    for (size_t left = strlen(text); left > 0;) {
        const ssize_t written = write(descriptor, text, left);
        if (written < 0 && errno != EINTR)
            return false;
        if (written > 0) {
            text += written;
            left -= (size_t)written;
        }
    }
    return true;
}

void dc_print(const char *text)
{
    write_all(STDERR_FILENO, text);
}

bool dc_debugger_is_attached(void)
{
    static const char key[] = "TracerPid:";
    FILE *status = fopen("/proc/self/status", "re");
    if (!status)
        return false;
    bool is_traced = false;
    char line[256];
    while (fgets(line, sizeof(line), status))
        if (strncmp(line, key, strlen(key)) == 0)
            is_traced = strtol(line + strlen(key), NULL, 10) != 0;
    fclose(status);
    return is_traced;
}

void dc_break(void)
{
    raise(SIGTRAP);
}

FILE *dc_open_for_reading(const char *path)
{
    return fopen(path, "rbe");
}

struct dc_log_file *dc_log_open(const char *path)
{
    struct dc_log_file *file = malloc(sizeof(*file));
    if (!file)
        return NULL;
    file->descriptor = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (file->descriptor >= 0)
        return file;
    free(file);
    return NULL;
}

static bool ends_inside_a_line(int descriptor)
{
    const off_t size = lseek(descriptor, 0, SEEK_END);
    char last = '\n';
    return size > 0 && pread(descriptor, &last, 1, size - 1) == 1 && last != '\n';
}

bool dc_log_append(struct dc_log_file *file, const char *text)
{
    /* Without the lock, a line that another process is still writing would look unfinished. */
    flock(file->descriptor, LOCK_EX);
    const bool written = (!ends_inside_a_line(file->descriptor) || write_all(file->descriptor, "\n")) &&
                         write_all(file->descriptor, text);
    const int error = errno;
    flock(file->descriptor, LOCK_UN);
    errno = error;
    return written;
}

void dc_log_close(struct dc_log_file *file)
{
    if (file)
        close(file->descriptor);
    free(file);
}

void dc_describe_system_error(char text[DC_SYSTEM_ERROR_SIZE])
{
    snprintf(text, DC_SYSTEM_ERROR_SIZE, "%s", strerror(errno));
}
