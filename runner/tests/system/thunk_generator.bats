#!/usr/bin/env bats
# How the generator finds the layer's hand-written functions and binds their parameters.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

# generate_with -STATUS [--named-by-shortcuts]
# Generates in a copy of the sources that has standard input as one more file of checks.
generate_with() {
    grep -qx VERSION_CODENAME=bookworm /etc/os-release || skip "the code is generated from Debian 12's headers"
    cp -r "$SOURCE_DIR"/{.clang-format,docs,expected,layer,runner,tools} .
    cat >layer/d3d11/calls/added.c
    [[ ${2-} != --named-by-shortcuts ]] || echo "/* $(grep -o 'dc_\w*_added' layer/d3d11/calls/added.c) */" >>layer/d3d11/shortcuts/bindings.h
    run "$1" /usr/bin/python3 -B -m tools.generator "$BINARY_DIR/header-flags.txt"
}

@test "one function serves every stage and revision, and its thunks compile" {
    generate_with -0 --named-by-shortcuts <<'END'
void dc_check_SetShader_added(enum dc_stage stage, ID3D11DeviceChild *pShader) {}
void dc_record_SetConstantBuffers_added(const UINT *pFirstConstant, UINT StartSlot) {}
void dc_record_CSSetConstantBuffers_added(struct dc_call *call) {}
void dc_record_CreateShader_added(enum dc_stage stage, ID3D11DeviceChild **ppShader, HRESULT result) {}
void dc_check_GetData_added(ID3D11DeviceContext4 *This) {}
END
    run -0 grep -hE '_added\(|memset' layer/d3d11/generated/*_thunks.c
    assert_line --partial 'dc_check_SetShader_added(DC_STAGE_HULL, (ID3D11DeviceChild *)pHullShader);'
    assert_line --partial 'dc_record_CreateShader_added(DC_STAGE_PIXEL, (ID3D11DeviceChild **)ppPixelShader, result);'
    assert_line --partial 'memset(pMappedResource, 0, sizeof(*pMappedResource));'
    assert_equal "$(grep -cF 'dc_check_SetShader_added(' <<<"$output")" 6
    assert_equal "$(grep -cF 'dc_record_SetConstantBuffers_added(0, StartSlot);' <<<"$output")" 5
    assert_equal "$(grep -cF 'dc_record_SetConstantBuffers_added(pFirstConstant, StartSlot);' <<<"$output")" 5
    assert_equal "$(grep -cF 'dc_record_CSSetConstantBuffers_added(&call);' <<<"$output")" 2
    cc -fsyntax-only -Wall -Wextra -Wconversion -Werror -DCOBJMACROS -DCONST_VTABLE -I. -Ilayer/include \
        "@$BINARY_DIR/header-flags.txt" layer/d3d11/generated/*_thunks.c
}

@test "a function that a shortcut would leave out is refused" {
    generate_with -2 <<<'void dc_check_Map_added(struct dc_call *call) {}'
    assert_output --partial 'dc_shortcut_Map would leave this function out'
}

@test "a misspelt parameter is refused" {
    generate_with -2 <<<'void dc_check_Dispatch_added(UINT Groups) {}'
    assert_output 'layer/d3d11/calls/added.c:1: dc_check_Dispatch_added: Dispatch has no parameter "Groups"; it has ThreadGroupCountX, ThreadGroupCountY, ThreadGroupCountZ'
}

@test "a misspelt method is refused" {
    generate_with -2 <<<'void dc_check_Drew(struct dc_call *call) {}'
    assert_output --partial 'added.c:1: dc_check_Drew: "Drew" is not an intercepted method'
}

@test "a later description with another layout is not passed off as the earlier one" {
    generate_with -2 <<<'void dc_check_CreateBlendState_added(const D3D11_BLEND_DESC *pBlendStateDesc) {}'
    assert_output --partial 'CreateBlendState1 has const D3D11_BLEND_DESC1 *pBlendStateDesc, which cannot be read as'
}
