# What every target compiles with. Headers are named from the project's root: "layer/rules/mips.h".
add_library(d3dconform_common INTERFACE)
target_include_directories(d3dconform_common INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/layer/include)
target_compile_definitions(d3dconform_common INTERFACE D3DCONFORM_VERSION="${PROJECT_VERSION}")
if(MSVC)
    target_compile_options(d3dconform_common INTERFACE /W3 /experimental:c11atomics)
    target_compile_definitions(d3dconform_common INTERFACE _CRT_SECURE_NO_WARNINGS)
else()
    target_compile_options(d3dconform_common INTERFACE
        -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
        -Wwrite-strings -Wvla -Wformat=2 -Wundef)
endif()
if(MINGW)
    # C99 printf, and no libgcc or winpthread DLL to ship.
    target_compile_definitions(d3dconform_common INTERFACE __USE_MINGW_ANSI_STDIO=1)
    target_link_options(d3dconform_common INTERFACE -static)
elseif(NOT WIN32)
    target_compile_definitions(d3dconform_common INTERFACE _XOPEN_SOURCE=700)
endif()

# Sets `variable` to the C files of the named folders. A file called posix.c or *_posix.c is left out on
# Windows, and windows.c or *_windows.c everywhere else.
function(d3dconform_sources variable)
    list(TRANSFORM ARGN APPEND "/*.c")
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    if(WIN32)
        list(FILTER sources EXCLUDE REGEX "[/_]posix\\.c$")
    else()
        list(FILTER sources EXCLUDE REGEX "[/_]windows\\.c$")
    endif()
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# MinGW takes two seconds to read windows.h, in every file. The layer precompiles it, and other targets reuse that.
function(d3dconform_precompile target)
    if(MINGW AND target STREQUAL d3dconform_layer_objects)
        target_precompile_headers(${target} PRIVATE ${PROJECT_SOURCE_DIR}/layer/platform/direct3d.h)
    elseif(MINGW)
        target_precompile_headers(${target} REUSE_FROM d3dconform_layer_objects)
    endif()
endfunction()
