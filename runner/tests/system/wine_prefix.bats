#!/usr/bin/env bats
# Wine starts only in a private prefix, copied from a complete template. Scripts stand in for Wine, so none runs.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir bin
    # Like the real wineboot on a full disk, it exits with 0 although it could not write $LOST.
    cat >bin/wine <<'END'
#!/usr/bin/env bash
[[ $1 == --version ]] && echo wine-0 && exit
mkdir -p "$WINEPREFIX"/drive_c/{users,windows/system32}
cd "$WINEPREFIX" || exit
echo text | tee {system,user,userdef}.reg drive_c/windows/system32/{kernel32,user32,d3d11,dxgi,wined3d}.dll
rm -f "${LOST:-nothing}"
END
    ln -s "$(type -P true)" bin/wineserver
    chmod +x bin/wine
    export PATH=$PWD/bin:$PATH XDG_CACHE_HOME=$PWD/cache DISPLAY=unused
}

@test "a template without a registry or a DLL is not kept" {
    for lost in system.reg drive_c/windows/system32/wined3d.dll; do
        LOST=$lost run -2 "$RUNNER" with-wine true
        assert_output --partial "wineboot did not make a whole prefix"
        assert_equal "$(ls cache/d3dconform)" wine-0.lock
    done
    run -0 "$RUNNER" with-wine true
}

@test "a disk that fills up is named as the cause" {
    cat >bin/df <<'END'
#!/bin/sh
if [ -d "$XDG_CACHE_HOME/d3dconform/wine-0.unfinished" ]; then echo 3; else echo 660; fi
END
    chmod +x bin/df
    run -2 "$RUNNER" with-wine true
    assert_output --partial "has no room for Wine's template"
    assert_equal "$(ls cache/d3dconform)" wine-0.lock
}

@test "a broken template in the cache is made again" {
    mkdir -p cache/d3dconform/wine-0/drive_c/{users,windows}
    run -0 "$RUNNER" with-wine true
    [[ -s cache/d3dconform/wine-0/system.reg ]]
}

@test "without HOME, the cache is in the user's folder of the password database" {
    # This mkdir refuses, so that the test leaves the real cache alone.
    ln -s "$(type -P false)" bin/mkdir
    local home
    home=$(getent passwd "$UID" | cut -d: -f6)
    run -2 env -u HOME -u XDG_CACHE_HOME "$RUNNER" with-wine true
    assert_output --partial "cannot be kept in $(realpath -m "$home/.cache/d3dconform"); set XDG_CACHE_HOME"
}

@test "each prefix has RandR turned off" {
    # shellcheck disable=SC2016 # The session sets the variable.
    run -0 "$RUNNER" with-wine sh -c 'cat "$WINEPREFIX/user.reg"'
    assert_line '"UseXRandR"="N"'
}

@test "the suite's prefix has no USB or controller bus, and keeps the rest of the registry" {
    run -0 "$RUNNER" with-wine true
    printf '[System\\\\CurrentControlSet\\\\Enum\\\\ROOT\\\\WINE\\\\%s] 1\n"Service"="%s"\n\n' \
        WINEBUS winebus OTHER other WINEUSB wineusb >>cache/d3dconform/wine-0/system.reg
    # shellcheck disable=SC2016 # The session sets the variable.
    run -0 "$RUNNER" with-wine sh -c 'grep Service "$WINEPREFIX/system.reg"'
    assert_output '"Service"="other"'
}

# Installs a runner whose wine-session is the script on standard input, which prints the variables for Wine.
install_session() {
    mkdir -p lib/d3dconform
    cp "$RUNNER" bin
    { echo '#!/usr/bin/env bash' && cat && echo 'read -r'; } >lib/d3dconform/wine-session
    chmod +x lib/d3dconform/wine-session
}

@test "an empty value does not end the session's variables" {
    install_session <<'END'
printf '%s\0' TMPDIR ''
sleep 0.3
printf '%s\0' WINEPREFIX private ''
END
    WINEPREFIX=own run -0 bin/d3dconform with-wine printenv WINEPREFIX
    assert_output private
}

@test "nothing starts if the session gives no prefix" {
    install_session <<'END'
printf '%s\0' DISPLAY :0 ''
END
    WINEPREFIX=own run -2 bin/d3dconform with-wine printenv WINEPREFIX
    assert_output "d3dconform: cannot set Wine up: there is no prefix"
}
