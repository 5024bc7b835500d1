find_package(Threads REQUIRED)
pkg_check_modules(EPOXY REQUIRED IMPORTED_TARGET epoxy)

d3dconform_sources(llvmpipe_sources ${CMAKE_CURRENT_SOURCE_DIR} d3d12 dxgi ../../layer/formats)
add_library(d3dconform_llvmpipe MODULE ${llvmpipe_sources} ../../layer/platform/guids.c)
target_link_libraries(d3dconform_llvmpipe PRIVATE d3dconform_common PkgConfig::EPOXY Threads::Threads ${CMAKE_DL_LIBS} m)
target_include_directories(d3dconform_llvmpipe PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# Implemented methods override the default slots of generated/.
target_compile_options(d3dconform_llvmpipe PRIVATE -Wno-override-init)
# Mesa cannot be unloaded.
target_link_options(d3dconform_llvmpipe PRIVATE LINKER:-z,nodelete)
set_target_properties(d3dconform_llvmpipe PROPERTIES
    PREFIX "" OUTPUT_NAME llvmpipe LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/d3dconform)

# Each shaders/NAME.glsl becomes the string NAME_glsl.
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
foreach(shader IN LISTS shaders)
    cmake_path(GET shader STEM name)
    file(READ ${shader} bytes HEX)
    string(REGEX REPLACE ".." "0x\\0," bytes ${bytes})
    string(APPEND shader_sources "static const char ${name}_glsl[] = {${bytes}0};\n")
endforeach()
file(CONFIGURE OUTPUT shader_sources.h CONTENT "${shader_sources}")
