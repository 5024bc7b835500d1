add_library(d3dconform_libraries INTERFACE)
if(WIN32)
    # Static libraries in a folder of the user's, whose path pkg-config would garble if it has spaces or accents.
    find_path(LIBUV_INCLUDE_DIR uv.h REQUIRED)
    find_library(CJSON_LIBRARY cjson REQUIRED)
    find_library(LIBUV_LIBRARY NAMES uv_a uv libuv REQUIRED)
    find_library(PCRE2_LIBRARY pcre2-8 REQUIRED)
    target_include_directories(d3dconform_libraries SYSTEM INTERFACE ${LIBUV_INCLUDE_DIR})
    target_compile_definitions(d3dconform_libraries INTERFACE PCRE2_STATIC CJSON_HIDE_SYMBOLS)
    target_link_libraries(d3dconform_libraries INTERFACE ${CJSON_LIBRARY} ${LIBUV_LIBRARY} ${PCRE2_LIBRARY}
        dbghelp iphlpapi psapi userenv ws2_32 bcrypt)
    # Vulkan's headers suit every platform, but the rest of the folder that holds them is for Linux.
    find_path(VULKAN_DIR vulkan/vulkan_core.h PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    file(COPY ${VULKAN_DIR}/vulkan ${VULKAN_DIR}/vk_video DESTINATION ${CMAKE_CURRENT_BINARY_DIR}/vulkan
        FILES_MATCHING PATTERN "*.h")
    target_include_directories(d3dconform_libraries SYSTEM INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/vulkan)
else()
    pkg_check_modules(RUNNER_LIBRARIES REQUIRED IMPORTED_TARGET libcjson libuv libpcre2-8 libdw)
    target_link_libraries(d3dconform_libraries INTERFACE PkgConfig::RUNNER_LIBRARIES)
endif()

d3dconform_sources(runner_sources base load load/* schedule execute execute/* explore export export/generated judge judge/* launch report report/* cli)
list(FILTER runner_sources EXCLUDE REGEX "/cli/main\\.c$")

# All but main(), so that tests can link it.
add_library(d3dconform_runner STATIC ${runner_sources})
target_link_libraries(d3dconform_runner PUBLIC d3dconform_common d3dconform_layer_static d3dconform_libraries m)
target_compile_definitions(d3dconform_runner PUBLIC PCRE2_CODE_UNIT_WIDTH=8)

# stb_image_write is one header, the same for every platform. It gets a folder of its own, as the
# Direct3D headers do.
find_path(STB_DIR stb_image_write.h PATHS /usr/include PATH_SUFFIXES stb NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(COPY ${STB_DIR}/stb_image_write.h DESTINATION ${CMAKE_CURRENT_BINARY_DIR}/stb)
target_include_directories(d3dconform_runner SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/stb)
d3dconform_precompile(d3dconform_runner)

include(execute/shaders/own_shaders.cmake)
include(export/helpers.cmake)
include(report/assets.cmake)

add_executable(d3dconform cli/main.c)
target_link_libraries(d3dconform PRIVATE d3dconform_runner)
d3dconform_precompile(d3dconform)
if(WIN32)
    # Wine maps a section that starts on a page. It reads any other whole, debug information included, for each worker.
    target_link_options(d3dconform PRIVATE -municode LINKER:--file-alignment=4096)
else()
    add_subdirectory(device)
    configure_file(schedule/wine-session ${PROJECT_BINARY_DIR}/lib/d3dconform/wine-session COPYONLY)
endif()
