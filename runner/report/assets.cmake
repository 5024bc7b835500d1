# Builds the report page into the runner: html/report.html, with the style sheet and the scripts in place.
# The result is a byte array, because ISO C promises string literals of only 4095 characters.
function(d3dconform_embed_report_page output)
    set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/html)
    file(GLOB parts CONFIGURE_DEPENDS ${folder}/*)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${parts})

    file(READ ${folder}/report.html page)
    foreach(part IN LISTS parts)
        cmake_path(GET part FILENAME name)
        file(READ ${part} content)
        string(REPLACE "/* include ${name} */" "${content}" page "${page}")
    endforeach()

    string(HEX "${page}" bytes)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    file(CONFIGURE OUTPUT ${output} CONTENT "const unsigned char report_page[] = {${bytes}0};\n" @ONLY)
endfunction()

d3dconform_embed_report_page(${CMAKE_CURRENT_BINARY_DIR}/report_page.c)
target_sources(d3dconform_runner PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/report_page.c)
