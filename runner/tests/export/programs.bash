# Builds exported programs, for Linux and for Windows. Each platform's headers are compiled once for a test file.

# precompile_linux, precompile_windows: call one in setup_file.
precompile_linux() {
    : >"$BATS_FILE_TMPDIR/initguid.h"
    : >"$BATS_FILE_TMPDIR/d3dcompiler.h"
    linux_cc -x c-header "$SOURCE_DIR/runner/tests/export/windows.h" -o "$BATS_FILE_TMPDIR/windows.h.gch"
    cp "$SOURCE_DIR"/runner/tests/export/*.h "$BATS_FILE_TMPDIR"
}

linux_cc() {
    cc -D_GNU_SOURCE -Wall -Wextra -Werror -I"$BATS_FILE_TMPDIR" @"$SOURCE_DIR/build/native/header-flags.txt" "$@"
}

# build_for_linux NAME: makes NAME from NAME.c.
build_for_linux() {
    local libraries=$SOURCE_DIR/build/native/lib painting=()
    if grep -q begin_shapes "$1.c"; then painting=(-include windows.h -include painting.h); fi
    linux_cc "${painting[@]}" "$1.c" -o "$1" -L"$libraries" -Wl,-rpath,"$libraries" -ld3dconform_layer -lm
}

precompile_windows() {
    printf '#define COBJMACROS\n#include <windows.h>\n#include <d3d11.h>\n' >"$BATS_FILE_TMPDIR/start.h"
    x86_64-w64-mingw32-gcc -O2 "$BATS_FILE_TMPDIR/start.h" -o "$BATS_FILE_TMPDIR/start.h.gch"
}

# build_for_windows NAME: makes NAME.exe from NAME.c. The precompiled start would come before initguid.h.
build_for_windows() {
    local start=(-include "$BATS_FILE_TMPDIR/start.h")
    if grep -q initguid.h "$1.c"; then start=(); fi
    x86_64-w64-mingw32-gcc -O2 -Wall -Wextra -Werror "${start[@]}" "$1.c" -o "$1.exe" -ld3d11 -ld3dcompiler_47
}

# sample_of_families COUNT LEFT-OUT: so many evenly spread Direct3D 11 cases of each family, except those that match LEFT-OUT.
sample_of_families() {
    "$FAST_RUNNER" list | grep -vE "^(d3d12|minmip|$2)\." | awk -F. -v count="$1" '
        {names[$1, total[$1]++] = $0}
        END {for (family in total) for (i = 0; i < count; i++) print names[family, int((i + 0.5) * total[family] / count)]}' |
        sort -u
}

# judged_cases FOLDER: the cases of a run, without those that need more than the built-in device has.
judged_cases() {
    jq -r '.cases[] | select(.reason // "" | startswith("the built-in device") | not) | .name' "$1/results.json"
}

# assert_same_outcomes FOLDER FILE: each line of the file has the status of that run, and the exit status for it.
assert_same_outcomes() {
    [[ -s $2 ]]
    assert_equal "$(sort "$2")" "$(awk -F '[ ,]' 'NR == FNR {ran[$1]; next}
        $1 in ran {print $1, $2, ($2 == "Fail" || $2 == "Crash")}' "$2" "$1/results.csv" | sort)"
}

# outcome_of CASE COMMAND...: "CASE STATUS EXIT-STATUS" for a program.
outcome_of() {
    local status=0
    "${@:2}" >"$1.out" 2>"$1.err" </dev/null || status=$?
    # A crash in a thread of the Linux driver beneath Wine reaches no Windows handler, and ends the process by a signal.
    if ((status > 128)); then
        echo "$1 Crash 1"
        return
    fi
    echo "$1 $(tr -d '\r' <"$1.out" | sed -n 's/^Result: //p') $status"
}
