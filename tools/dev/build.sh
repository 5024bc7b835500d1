# Sourced by ./dev: configures and builds the presets of CMakePresets.json.

# configure PRESET [CMAKE OPTIONS]. A build folder remembers absolute paths, such as its toolchain file's, so
# one that no longer configures is configured afresh.
configure() {
    cmake --preset "$@" &>/dev/null </dev/null || quietly cmake --fresh --preset "$@"
}

# compile PRESET [TARGETS]. If that fails, prints the diagnostics without the command line that Ninja puts first.
compile() {
    local output
    [[ -e build/$1/.ninja_deps ]] || echo "dev: building $1" >&2
    output=$(cmake --build --preset "$1" ${2:+--target "${@:2}"} -- --quiet 2>&1 </dev/null) ||
        fail "the $1 build failed:"$'\n'"$(sed '/^FAILED: /{n;d}' <<<"$output")"
}

# build PRESET [CMAKE OPTIONS]
build() {
    configure "$@"
    compile "$1"
}

build_windows() {
    need "${packages_run[@]}" "${packages_cross[@]}"
    get_windows_libraries
    build win64 "$@"
}
