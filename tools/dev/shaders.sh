# Sourced by ./dev: builds the DXBC files of cases/shaders.

# Debian 12 and 13 have a vkd3d without an HLSL compiler. Sid's runs on them through sid's own libc.
get_shader_compiler() {
    local folder=$PWD/build/deps/vkd3d work=$PWD/build/deps/vkd3d-packages package
    [[ -e $folder/usr/bin/vkd3d-compiler ]] && return
    is_debian || fail "unpack Debian sid's vkd3d-compiler, libvkd3d-shader1 and libc6 into $folder"
    echo "dev: getting vkd3d-compiler from Debian sid" >&2
    rm -rf "$work" && mkdir -p "$work" "$folder"
    (
        cd "$work" || exit
        private_apt deb sid download libc6 libvkd3d-shader1 vkd3d-compiler
        for package in *.deb; do
            dpkg-deb -x "$package" "$folder"
        done
    )
    rm -rf "$work"
}

vkd3d_compiler() {
    local lib=build/deps/vkd3d/usr/lib/x86_64-linux-gnu
    "$lib/ld-linux-x86-64.so.2" --library-path "$lib" build/deps/vkd3d/usr/bin/vkd3d-compiler "$@"
}

# Compiles each NAME.PROFILE.hlsl that has changed, so that a newer compiler does not alter the other shaders.
# SHA256SUMS records which HLSL each DXBC file was built from.
build_shaders() {
    local -x LC_ALL=C
    local source dxbc
    for source in cases/shaders/*.hlsl; do
        dxbc=${source%.hlsl}.dxbc
        [[ -e $dxbc ]] && (($(sha256sum "$source" "$dxbc" | grep -cxFf cases/shaders/SHA256SUMS) == 2)) && continue
        get_shader_compiler
        echo "dev: compiling $source" >&2
        quietly vkd3d_compiler -x hlsl -b dxbc-tpf -p "$(basename "$source" .hlsl | sed 's/.*\.//')" -o "$dxbc" "$source"
    done
    sha256sum cases/shaders/*.{dxbc,hlsl} | sort -k 2 >cases/shaders/SHA256SUMS
}
