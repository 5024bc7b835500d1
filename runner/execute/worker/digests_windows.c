#include "runner/execute/worker/digests_windows.h"

#include "runner/base/memory.h"
#include "runner/base/text.h"
#include "runner/execute/worker/system_windows.h"

#include <bcrypt.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_PATH_LENGTH = 4096,
    SHA256_SIZE = 32
};

static const char *const library_names[API_COUNT][4] = {
    [API_D3D11] = {"d3d11.dll", "dxgi.dll", "wined3d.dll"},
    [API_D3D12] = {"d3d12.dll", "d3d12core.dll", "dxgi.dll", "wined3d.dll"},
};

/* Wine gives its own DLLs paths in the prefix, where the files are copies that may be out of date. */
static FILE *open_wine_library(const char *name)
{
    const WCHAR *build = _wgetenv(L"WINEBUILDDIR");
    const WCHAR *installed = _wgetenv(L"WINEDLLDIR0");
    WCHAR path[MAX_PATH_LENGTH] = L"";
    if (build)
        swprintf(path, COUNT_OF(path), L"%ls\\dlls\\%.*hs\\x86_64-windows\\%hs", build,
                 (int)strcspn(name, "."), name, name);
    else if (installed)
        swprintf(path, COUNT_OF(path), L"%ls\\x86_64-windows\\%hs", installed, name);
    return _wfopen(path, L"rb");
}

static FILE *open_library(HMODULE module, const char *name)
{
    if (is_part_of_wine(module))
        return open_wine_library(name);
    WCHAR path[MAX_PATH_LENGTH] = L"";
    GetModuleFileNameW(module, path, COUNT_OF(path) - 1);
    return _wfopen(path, L"rb");
}

/* NULL on failure. */
static char *sha256_of(FILE *file)
{
    BCRYPT_ALG_HANDLE algorithm = NULL;
    BCRYPT_HASH_HANDLE hash = NULL;
    bool ok = BCRYPT_SUCCESS(BCryptOpenAlgorithmProvider(&algorithm, BCRYPT_SHA256_ALGORITHM, NULL, 0)) &&
              BCRYPT_SUCCESS(BCryptCreateHash(algorithm, &hash, NULL, 0, NULL, 0, 0));
    UCHAR block[1 << 16];
    for (size_t count; ok && (count = fread(block, 1, sizeof(block), file)) > 0;)
        ok = BCRYPT_SUCCESS(BCryptHashData(hash, block, (ULONG)count, 0));
    ok = ok && !ferror(file) && BCRYPT_SUCCESS(BCryptFinishHash(hash, block, SHA256_SIZE, 0));
    struct text digits = {0};
    for (size_t i = 0; ok && i < SHA256_SIZE; i++)
        text_format(&digits, "%02x", block[i]);
    BCryptDestroyHash(hash);
    BCryptCloseAlgorithmProvider(algorithm, 0);
    return digits.chars;
}

cJSON *digest_libraries(const struct driver *driver)
{
    const char *const *names = library_names[driver->api];
    cJSON *digests = cJSON_CreateObject();
    for (size_t i = 0; i < COUNT_OF(library_names[0]) && names[i]; i++) {
        /* The API's own DLL may have loaded the system's, of the same name. */
        HMODULE module = i == 0 ? driver->library.handle : GetModuleHandleA(names[i]);
        FILE *file = module ? open_library(module, names[i]) : NULL;
        if (!file)
            continue;
        char *digest = sha256_of(file);
        if (digest)
            cJSON_AddStringToObject(digests, names[i], digest);
        free(digest);
        fclose(file);
    }
    return digests;
}
