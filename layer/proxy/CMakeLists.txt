# The drop-in d3d11.dll.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS exports.def)
file(STRINGS exports.def exports REGEX "^[A-Z]+\\(")
list(TRANSFORM exports REPLACE "^[A-Z]+\\((.*), (.*)\\)$" "\\1=export_\\1 @\\2\n")
string(CONCAT exports ${exports})
file(CONFIGURE OUTPUT d3d11.def CONTENT "LIBRARY d3d11.dll\nEXPORTS\n${exports}")

d3dconform_sources(proxy_sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(d3dconform_proxy MODULE ${proxy_sources} ${CMAKE_CURRENT_BINARY_DIR}/d3d11.def)
target_link_libraries(d3dconform_proxy PRIVATE d3dconform_common d3dconform_layer_static)
d3dconform_precompile(d3dconform_proxy)
set_target_properties(d3dconform_proxy PROPERTIES
    PREFIX "" OUTPUT_NAME d3d11 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/proxy)
