# Builds the text of helpers/ into the runner, with each file after those that it includes.
function(d3dconform_embed_export_helpers output)
    set(text "")
    foreach(name verdict calls texels patterns mip_grade textures model drawing samples)
        set(file ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/helpers/${name}.h)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
        file(READ ${file} content)
        string(APPEND text "${content}\n")
    endforeach()

    string(HEX "${text}" bytes)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    file(CONFIGURE OUTPUT ${output} CONTENT "const unsigned char export_helpers[] = {${bytes}0};\n" @ONLY)
endfunction()

d3dconform_embed_export_helpers(${CMAKE_CURRENT_BINARY_DIR}/export_helpers.c)
target_sources(d3dconform_runner PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/export_helpers.c)

if(WIN32)
    add_library(d3dconform_export_helpers OBJECT ${CMAKE_CURRENT_LIST_DIR}/helpers/compile_all.c)
    target_link_libraries(d3dconform_export_helpers PRIVATE d3dconform_common)
    d3dconform_precompile(d3dconform_export_helpers)
    target_compile_options(d3dconform_export_helpers PRIVATE -Wno-unused-function -Wno-unused-variable)
endif()
