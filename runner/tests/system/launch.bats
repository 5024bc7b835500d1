#!/usr/bin/env bats
# What `d3dconform launch` refuses before it starts Wine.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

X86_64='\x64\x86'
I386='\x4c\x01'
PROGRAM='\x02\x00'
DLL='\x02\x20'

# image MACHINE CHARACTERISTICS: the headers of a PE file.
image() {
    printf 'MZ%58s\x40\0\0\0PE\0\0%b%16s%b' "" "$1" "" "$2"
}

refuses() {
    run -2 "$RUNNER" launch "${@:2}"
    assert_output --partial "$1"
}

@test "only a 64-bit Windows program is launched" {
    image "$I386" "$PROGRAM" >old.exe
    image '\x64\xaa' "$PROGRAM" >arm.exe
    image "$X86_64" "$DLL" >library.dll
    head -c 70 old.exe >cut.exe
    refuses "old.exe: it is 32-bit, and the layer works only in 64-bit" old.exe
    refuses "arm.exe: it is for another processor" arm.exe
    refuses "library.dll: it is a DLL, not a program" library.dll
    refuses "cut.exe: it is not a Windows program" cut.exe
    refuses "it is not a Windows program" "$RUNNER"
    refuses "none.exe: cannot read it: no such file" none.exe
    refuses ".: it is not a file" .
    refuses "launch needs a Windows program"
}

@test "a driver must be a 64-bit d3d11.dll other than the layer" {
    mkdir empty x32 layer
    image "$X86_64" "$PROGRAM" | tee game.exe >x32/game.exe
    image "$I386" "$DLL" >x32/D3D11.DLL
    { image "$X86_64" "$DLL" && echo D3DCONFORM_DRIVER; } >layer/d3d11.dll
    refuses "--driver none: there is no such folder" --driver none game.exe
    refuses "--driver empty: it has no d3d11.dll" --driver empty game.exe
    refuses "D3D11.DLL: it is 32-bit" --driver x32 game.exe
    refuses "D3D11.DLL: it is 32-bit" x32/game.exe
    refuses "is the layer itself" --driver layer game.exe
}

@test "options end at the program's name" {
    refuses "none.exe: cannot read it" --allow-unfinished none.exe --help --no-such-option
    refuses 'did you mean "--driver"?' --drivre x none.exe
    refuses "--fail-on takes" --fail-on everything none.exe
    run -0 "$RUNNER" launch --out folder --help
    assert_output --partial "usage: d3dconform launch"
}

@test "earlier results are replaced, and another file of that name is kept" {
    mkdir results mine
    echo '{"type":"summary"}' >results/findings.jsonl
    echo '<testsuites/>' >junit.xml
    refuses "cannot read it" --junit junit.xml none.exe
    assert_equal "$(xmllint --xpath 'count(//error)' junit.xml)" 1
    assert [ ! -s results/findings.jsonl ]
    echo notes >mine/findings.jsonl
    refuses "mine/findings.jsonl: it is not a log of the layer" --out mine none.exe
    assert_equal "$(cat mine/findings.jsonl)" notes
}

@test "two launches do not share a folder" {
    mkdir results
    run -2 flock results "$RUNNER" launch none.exe
    assert_output --partial "another d3dconform is writing to this folder"
}
