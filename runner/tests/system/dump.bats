#!/usr/bin/env bats
# --dump, with Pillow as an independent reader of its files.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

# write_case NAME [CALL KEYS]: a 5x3 texture that is filled with one colour, and expected to have another.
write_case() {
    jq -n --arg name "$1" --arg call "${2:-CreateTexture2D}" --argjson keys "${3:-null}" '{name: $name, about: "A test.",
        steps: [{call: $call, as: "t", desc: ({Width: 5, Height: 3, MipLevels: 1, Format: "R8G8B8A8_UNORM",
                                               BindFlags: ["SHADER_RESOURCE"]} + $keys)},
                {fill: "t", with: "color", color: [1, 0.2, 0, 0.4]},
                {check: "t", is: "color", color: [0, 0, 1, 1]}]}' >case.json
}

run_case() {
    "$RUNNER" run --cases case.json --dump dump "$@"
}

# describe_image FILE: its format, its size and its colours.
describe_image() {
    /usr/bin/python3 -c 'import sys, PIL.Image
image = PIL.Image.open(sys.argv[1])
print(image.format, image.size, image.getcolors())' "$1"
}

@test "the files hold the expected and the actual texels, and the results name them" {
    write_case t.0
    run -1 run_case
    assert_equal "$(describe_image dump/t.0.step3.actual.dds)" "DDS (5, 3) [(15, (255, 51, 0, 102))]"
    assert_equal "$(describe_image dump/t.0.step3.actual.png)" "PNG (5, 3) [(15, (255, 51, 0, 102))]"
    assert_equal "$(describe_image dump/t.0.step3.expected.dds)" "DDS (5, 3) [(15, (0, 0, 255, 255))]"
    assert_equal "$(describe_image dump/t.0.step3.expected.png)" "PNG (5, 3) [(15, (0, 0, 255, 255))]"
    assert_equal "$(jq -r '.cases[0].divergences[0].dump[]' results/results.json)" "$(ls dump)"
}

@test "a volume keeps its depth and its format" {
    write_case t.0 CreateTexture3D '{"Depth": 2, "Format": "R16G16B16A16_FLOAT"}'
    run -1 run_case
    assert_equal "$(stat --format %s dump/t.0.step3.actual.dds)" $((148 + 5 * 3 * 2 * 8))
    # dwSize, dwFlags, dwHeight, dwWidth, the pitch and dwDepth; dwCaps and dwCaps2; and all of DDS_HEADER_DXT10.
    assert_equal "$(od -An -tu4 -j4 -N24 dump/t.0.step3.actual.dds | xargs)" "124 $((0x80100F)) 3 5 40 2"
    assert_equal "$(od -An -tx4 -j108 -N8 dump/t.0.step3.actual.dds | xargs)" "00001008 00200000"
    assert_equal "$(od -An -tu4 -j128 -N20 dump/t.0.step3.actual.dds | xargs)" "10 4 0 1 0"
    assert_regex "$(describe_image dump/t.0.step3.actual.png)" '^PNG \(5, 6\)'
}

@test "no file is replaced, and the same dump is not written twice" {
    write_case t.0
    mkdir dump
    echo mine >dump/t.0.step3.expected.png
    ln -s ../elsewhere dump/t.0.step3-2.actual.dds
    run -1 run_case --repeat 2
    assert_equal "$(cat dump/t.0.step3.expected.png)" mine
    [[ ! -e elsewhere ]]
    assert_equal "$(cd dump && echo *-3.*)" "$(echo t.0.step3-3.{actual,expected}.{dds,png})"
    assert_equal "$(find dump -mindepth 1 | wc -l)" 6
}

@test "any name of a case gives a plain file in the folder" {
    write_case "nul./../../a b\\c:é$(printf 'x%.0s' {1..200})"
    run -1 run_case
    run -0 find . -name '*.dds'
    assert_equal "${#lines[@]}" 2
    assert_line --regexp '^\./dump/_nul\._\.\._\.\._a_b_c___x+\.step3\.actual\.dds$'
}

@test "a dump that cannot be written is an error" {
    write_case t.0
    touch dump
    run -2 run_case
    assert_output --partial dump

    rm dump
    write_case t.0 CreateTexture2D '{"Width": 512, "Height": 512}'
    ulimit -f 900
    run -2 run_case
    assert_output --partial "t.0.step3.actual.dds: cannot write it"
    assert_equal "$(jq -r '.cases[0].status' results/results.json)" Fail
}
