#include "layer/platform/system.h"
#include "layer/platform/wide_text.h"
#include "runner/base/files.h"
#include "runner/base/memory.h"
#include "runner/report/layer_log/symbols.h"

#include <dbghelp.h>
#include <stdlib.h>

/* MinGW-w64 10 has these functions in its import library, but not in its header. */
DWORD IMAGEAPI SymAddrIncludeInlineTrace(HANDLE process, DWORD64 address);
BOOL IMAGEAPI SymQueryInlineTrace(HANDLE process, DWORD64 start_address, DWORD start_context,
                                  DWORD64 start_return_address, DWORD64 address, DWORD *context,
                                  DWORD *frame_index);
BOOL IMAGEAPI SymFromInlineContextW(HANDLE process, DWORD64 address, ULONG context, DWORD64 *displacement,
                                    SYMBOL_INFOW *symbol);
BOOL IMAGEAPI SymGetLineFromInlineContextW(HANDLE process, DWORD64 address, ULONG context,
                                           DWORD64 module_base, DWORD *displacement, IMAGEHLP_LINEW64 *line);

static void add_place(HANDLE session, DWORD64 code, DWORD context, struct code_address *address)
{
    union {
        SYMBOL_INFOW info;
        WCHAR room[sizeof(SYMBOL_INFOW) + MAX_SYM_NAME];
    } symbol = {.info = {.SizeOfStruct = sizeof(SYMBOL_INFOW), .MaxNameLen = MAX_SYM_NAME}};
    IMAGEHLP_LINEW64 line = {.SizeOfStruct = sizeof(line)};
    DWORD64 symbol_offset = 0;
    DWORD line_offset = 0;
    /* Without a line, the symbol may be the nearest export, which is another function. */
    const bool is_known = SymGetLineFromInlineContextW(session, code, context, 0, &line_offset, &line) &&
                          SymFromInlineContextW(session, code, context, &symbol_offset, &symbol.info);
    if (!is_known && address->place_count == 0)
        return;
    struct source_place *place = APPEND(address->places, address->place_count);
    if (is_known)
        *place = (struct source_place){exit_if_null(dc_narrow(symbol.info.Name)),
                                       exit_if_null(dc_narrow(line.FileName)), line.LineNumber};
}

static void add_places(HANDLE session, DWORD64 code, struct code_address *address)
{
    const DWORD inlined_count = SymAddrIncludeInlineTrace(session, code);
    DWORD context = 0, frame_index = 0;
    if (inlined_count > 0 && SymQueryInlineTrace(session, code, 0, code, code, &context, &frame_index))
        for (DWORD i = 0; i < inlined_count; i++)
            add_place(session, code, context + i, address);
    add_place(session, code, INLINE_FRAME_CONTEXT_IGNORE, address);
}

bool read_source_places(const struct module_file *file, struct code_address *addresses, size_t count,
                        struct error *error)
{
    /* DbgHelp takes any unique value as the handle of a session that debugs no process. */
    HANDLE session = addresses;
    char *folder = path_beside(file->path, ".");
    WCHAR *wide_folder = exit_if_null(dc_widen(folder)), *wide_path = exit_if_null(dc_widen(file->path));
    SymSetOptions(SYMOPT_LOAD_LINES | SYMOPT_UNDNAME | SYMOPT_FAIL_CRITICAL_ERRORS);
    const bool has_session = SymInitializeW(session, wide_folder, FALSE);
    const DWORD64 base =
        has_session ? SymLoadModuleExW(session, NULL, wide_path, NULL, file->image_base, 0, NULL, 0) : 0;
    if (!base)
        set_error(error, "DbgHelp cannot read %s (error %lu)", file->path, GetLastError());
    for (size_t i = 0; base && i < count; i++)
        add_places(session, base + addresses[i].offset, &addresses[i]);
    if (has_session)
        SymCleanup(session);
    free(wide_path);
    free(wide_folder);
    free(folder);
    return base != 0;
}

bool read_elf_build_id(const char *path, struct dc_build_id *build)
{
    (void)path, (void)build;
    return false;
}
