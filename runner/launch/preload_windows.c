/* Gives the program, in memory only, a new import directory with the DLLs ahead of its own entries. */
#include "runner/launch/preload_windows.h"

#include "layer/platform/language.h"
#include "layer/platform/system.h"
#include "runner/base/memory.h"
#include "runner/execute/worker/system_windows.h"

#include <stdlib.h>
#include <winternl.h>

enum {
    MAX_PRELOADS = 2,
    MAX_IMPORTED_DLLS = 1024,
    ALLOCATION_GRANULARITY = 1 << 16,
};

/* The loader skips a DLL from which nothing is imported, so each entry names one function. */
struct added_import {
    IMAGE_THUNK_DATA64 lookup[2], address[2];
    WORD hint;
    char function[32];
    char path[MAX_PATH];
};

struct import_directory {
    struct added_import added[MAX_PRELOADS];
    IMAGE_IMPORT_DESCRIPTOR entries[MAX_PRELOADS + MAX_IMPORTED_DLLS + 1];
};

struct image {
    HANDLE process;
    char *base;
    char *headers_address;
    IMAGE_NT_HEADERS64 headers;
};

static bool read_headers(struct image *image)
{
    PROCESS_BASIC_INFORMATION process;
    PEB block;
    IMAGE_DOS_HEADER dos;
    if (IMPORTED(GetModuleHandleW(L"ntdll"), NtQueryInformationProcess)(
            image->process, ProcessBasicInformation, &process, sizeof(process), NULL) != 0 ||
        !ReadProcessMemory(image->process, process.PebBaseAddress, &block, sizeof(block), NULL))
        return false;
    image->base = block.Reserved3[1]; /* ImageBaseAddress. */
    if (!ReadProcessMemory(image->process, image->base, &dos, sizeof(dos), NULL))
        return false;
    image->headers_address = image->base + dos.e_lfanew;
    return ReadProcessMemory(image->process, image->headers_address, &image->headers, sizeof(image->headers),
                             NULL);
}

/* Gives the offset from the image's base, or 0. Imports are addressed by such 31-bit offsets. */
static DWORD allocate_above(const struct image *image, size_t size)
{
    DWORD offset = image->headers.OptionalHeader.SizeOfImage + ALLOCATION_GRANULARITY - 1;
    for (offset -= offset % ALLOCATION_GRANULARITY; offset + size < INT32_MAX;
         offset += ALLOCATION_GRANULARITY)
        if (VirtualAllocEx(image->process, image->base + offset, size, MEM_RESERVE | MEM_COMMIT,
                           PAGE_READWRITE))
            return offset;
    return 0;
}

/* An import directory holds narrow names. A short path has no accents, where the disk keeps short names. */
static bool narrow_path(const char *path, char narrow[MAX_PATH])
{
    WCHAR *wide = exit_if_null(dc_widen(path));
    WCHAR full[MAX_PATH] = {0};
    const DWORD length = GetFullPathNameW(wide, MAX_PATH, full, NULL);
    free(wide);
    bool is_ascii = length > 0 && length < MAX_PATH && GetShortPathNameW(full, full, MAX_PATH);
    for (size_t i = 0; is_ascii && i < MAX_PATH && full[i]; i++) {
        is_ascii = full[i] < 0x80;
        narrow[i] = (char)full[i];
    }
    return is_ascii;
}

static bool add_import(struct import_directory *directory, DWORD directory_offset, size_t *count,
                       const char *path, const char *function, struct error *error)
{
    if (!path)
        return true;
    struct added_import *added = &directory->added[*count];
    if (!narrow_path(path, added->path))
        return set_error(error, "%s: move it to a short path of ASCII characters, as Windows needs one here",
                         path);
    memcpy(added->function, function, strlen(function) + 1);
    const DWORD offset = directory_offset + (DWORD)((char *)added - (char *)directory);
    added->lookup[0].u1.AddressOfData = offset + offsetof(struct added_import, hint);
    added->address[0] = added->lookup[0];
    directory->entries[(*count)++] = (IMAGE_IMPORT_DESCRIPTOR){
        .OriginalFirstThunk = offset + (DWORD)offsetof(struct added_import, lookup),
        .Name = offset + (DWORD)offsetof(struct added_import, path),
        .FirstThunk = offset + (DWORD)offsetof(struct added_import, address),
    };
    return true;
}

static bool copy_own_imports(const struct image *image, struct import_directory *directory, size_t *count)
{
    const DWORD offset =
        image->headers.OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
    for (const char *address = image->base + offset; offset; address += sizeof(IMAGE_IMPORT_DESCRIPTOR)) {
        IMAGE_IMPORT_DESCRIPTOR entry;
        if (!ReadProcessMemory(image->process, address, &entry, sizeof(entry), NULL))
            return false;
        if (!entry.Name || !entry.FirstThunk)
            break;
        if (*count + 1 == COUNT_OF(directory->entries)) {
            SetLastError(ERROR_TOO_MANY_MODULES);
            return false;
        }
        directory->entries[(*count)++] = entry;
    }
    return true;
}

static bool write_directory(struct image *image, const struct import_directory *directory, DWORD offset,
                            size_t count)
{
    IMAGE_DATA_DIRECTORY *places = image->headers.OptionalHeader.DataDirectory;
    places[IMAGE_DIRECTORY_ENTRY_IMPORT] =
        (IMAGE_DATA_DIRECTORY){offset + (DWORD)offsetof(struct import_directory, entries),
                               (DWORD)((count + 1) * sizeof(IMAGE_IMPORT_DESCRIPTOR))};
    /* With imports that were bound in advance, the loader would not read the directory. */
    places[IMAGE_DIRECTORY_ENTRY_BOUND_IMPORT] = (IMAGE_DATA_DIRECTORY){0};
    const size_t size = sizeof(image->headers);
    DWORD protection;
    return WriteProcessMemory(image->process, image->base + offset, directory, sizeof(*directory), NULL) &&
           VirtualProtectEx(image->process, image->headers_address, size, PAGE_READWRITE, &protection) &&
           WriteProcessMemory(image->process, image->headers_address, &image->headers, size, NULL) &&
           VirtualProtectEx(image->process, image->headers_address, size, protection, &protection);
}

static bool cannot_preload(struct error *error)
{
    char reason[DC_SYSTEM_ERROR_SIZE];
    dc_describe_system_error(reason);
    return set_error(error, "cannot load the layer into the program: %s", reason);
}

bool preload(HANDLE process, const struct preloads *preloads, struct error *error)
{
    if (!preloads->d3d11 && !preloads->dxgi)
        return true;
    struct image image = {.process = process};
    const DWORD offset = read_headers(&image) ? allocate_above(&image, sizeof(struct import_directory)) : 0;
    if (!offset)
        return cannot_preload(error);

    struct import_directory *directory = allocate(1, sizeof(*directory));
    size_t count = 0;
    bool ok = add_import(directory, offset, &count, preloads->d3d11, "D3D11CreateDevice", error) &&
              add_import(directory, offset, &count, preloads->dxgi, "CreateDXGIFactory", error);
    if (ok &&
        !(copy_own_imports(&image, directory, &count) && write_directory(&image, directory, offset, count)))
        ok = cannot_preload(error);
    free(directory);
    return ok;
}
