# Sourced by ./dev: installs what each job needs, and gets what Debian has only as source or in another release.

packages_run=(gcc binutils libc6-dev cmake ninja-build pkg-config directx-headers-dev mingw-w64-common libcjson-dev
    libuv1-dev libdw-dev libpcre2-dev libstb-dev libepoxy-dev libegl1 libegl-mesa0 libgl1-mesa-dri libopengl0)
packages_cross=(gcc-mingw-w64-x86-64-win32 dpkg-dev libvulkan-dev xz-utils)
packages_wine=(wine wine64 xvfb xauth libgl1 libglx-mesa0 libvulkan1 mesa-vulkan-drivers fontconfig
    fonts-dejavu-core)
packages_generate=(python3 python3-pycparser clang-format)
packages_test=("${packages_generate[@]}" bats bats-assert bats-support check g++ jq procps python3-jsonschema python3-pil
    libxml2-utils)
packages_slow=(chromium chromium-sandbox git unzip vulkan-validationlayers)
packages_lint=(clang-tidy flake8 mypy shellcheck)
packages_coverage=(gcovr)
packages_fuzz=(clang libclang-rt-dev jq)
packages_package=(file)
packages_bench=(chromium chromium-sandbox glslang-tools jq time vulkan-validationlayers)

is_debian() {
    grep -qsx 'ID=debian' /etc/os-release
}

# Installs those of the named packages that are missing.
need() {
    if ! is_debian; then
        wanted_elsewhere+=("$@")
        return
    fi
    local missing=() package root=()
    for package; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "dev: installing ${missing[*]}" >&2
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "there is no sudo. As root, run: apt-get install ${missing[*]}"
        root=(sudo)
    fi
    quietly "${root[@]}" apt-get update
    quietly "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
}

# On another system nothing is installed, so a failure ends with the list.
wanted_elsewhere=()
list_packages_after_failure() {
    ((${#wanted_elsewhere[@]})) || return 0
    echo "dev: this is not Debian, so nothing was installed. Install your system's equivalents of:" >&2
    printf '%s\n' "${wanted_elsewhere[@]}" | sort -u | xargs | fold -sw 100 | sed 's/^/    /' >&2
}

# apt knows a source's label only once it has its lists, so a fresh machine goes by the address.
# shellcheck disable=SC2016 # apt expands it.
debian_mirror() {
    {
        apt-get indextargets --format '$(REPO_URI)' 'Label: Debian'
        apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -E '/debian(\.list)?/$' || true
    } | sed -n 1p
}

# private_apt KIND RELEASE ARGS...: apt-get on one release of the machine's own Debian mirror, in the
# current folder, leaving the system's configuration alone. KIND is deb or deb-src.
private_apt() {
    local kind=$1 release=$2 mirror
    shift 2
    mirror=$(debian_mirror)
    [[ $mirror ]] || fail "apt knows no Debian mirror to get ${*:2} from; run apt-get update"
    mkdir -p lists/partial cache parts
    echo "$kind [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $release main" >sources.list
    local options=(-o "Dir::Etc::SourceList=$PWD/sources.list" -o "Dir::Etc::SourceParts=$PWD/parts"
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache" -o Acquire::Languages=none)
    quietly apt-get "${options[@]}" --error-on=any update
    quietly apt-get "${options[@]}" "$@"
}

# Debian has no MinGW builds of the runner's libraries, so its source packages are cross-built.
get_windows_libraries() {
    local prefix=$PWD/build/deps/win64 work=$PWD/build/deps/sources toolchain=$PWD/tools/cmake/mingw-w64.cmake
    [[ -e $prefix/complete ]] && return
    is_debian || fail "cross-build cJSON, libuv and PCRE2 as static libraries into $prefix, then create $prefix/complete"
    echo "dev: cross-building cJSON, libuv and PCRE2" >&2
    rm -rf "$work" && mkdir -p "$work"
    (
        cd "$work" || exit
        # shellcheck source=/dev/null
        private_apt deb-src "$(. /etc/os-release && echo "$VERSION_CODENAME")" source cjson libuv1 pcre2
        for source in cjson-*/ libuv1-*/ pcre2-*/; do
            quietly cmake -S "$source" -B "build-$source" -G Ninja --toolchain "$toolchain" --install-prefix "$prefix" \
                -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_LIBDIR=lib -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF \
                -DENABLE_CJSON_TEST=OFF -DENABLE_CUSTOM_COMPILER_FLAGS=OFF -DLIBUV_BUILD_SHARED=OFF \
                -DPCRE2_BUILD_TESTS=OFF -DPCRE2_BUILD_PCRE2GREP=OFF
            quietly cmake --build "build-$source" --target install
            install -Dm644 "$source/debian/copyright" "$prefix/licenses/${source%-*}.txt"
        done
    )
    rm -rf "$work"
    touch "$prefix/complete"
}

# Debian 13's DXVK is made of ordinary Windows DLLs, which also run on Debian 12's Wine.
get_dxvk() {
    local folder=$PWD/build/deps/dxvk work=$PWD/build/deps/dxvk-package
    [[ -e $folder/d3d11.dll ]] && return
    is_debian || fail "put DXVK's 64-bit d3d11.dll and dxgi.dll in $folder"
    echo "dev: getting DXVK from Debian 13" >&2
    rm -rf "$work" && mkdir -p "$work" "$folder"
    (
        cd "$work" || exit
        private_apt deb trixie download dxvk-wine64
        dpkg-deb -x dxvk-wine64_*.deb files
        for name in dxgi d3d11; do
            cp "files/usr/lib/dxvk/wine64/$name.dll.so" "$folder/$name.dll"
        done
    )
    rm -rf "$work"
}
