# The Direct3D declarations, on every platform. MSVC has them all. MinGW's d3d12.h is too old, and Linux
# has no d3d11.h, so single headers are linked into a private folder: putting all of MinGW's on the
# include path would shadow the C library.
target_compile_definitions(d3dconform_common INTERFACE COBJMACROS CONST_VTABLE)
if(MSVC)
    return()
endif()

set(private_headers ${PROJECT_BINARY_DIR}/direct3d)
file(MAKE_DIRECTORY ${private_headers})
target_include_directories(d3dconform_common SYSTEM INTERFACE ${private_headers})

function(d3dconform_link_headers folder)
    foreach(header IN LISTS ARGN)
        file(CREATE_LINK ${folder}/${header}.h ${private_headers}/${header}.h COPY_ON_ERROR SYMBOLIC)
    endforeach()
endfunction()

find_path(DIRECTX_HEADERS_DIR directx/d3d12.h PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
d3dconform_link_headers(${DIRECTX_HEADERS_DIR}/directx d3d12 d3d12sdklayers d3dcommon dxgicommon dxgiformat)
if(WIN32)
    return()
endif()

find_path(MINGW_HEADERS_DIR d3d11_4.h PATHS /usr/share/mingw-w64/include /usr/x86_64-w64-mingw32/include
    /usr/x86_64-w64-mingw32/sys-root/mingw/include NO_DEFAULT_PATH REQUIRED)
d3dconform_link_headers(${MINGW_HEADERS_DIR} d3d11 d3d11_1 d3d11_2 d3d11_3 d3d11_4 d3d11sdklayers
    dxgi dxgi1_2 dxgi1_3 dxgi1_4 dxgi1_5 dxgitype)
foreach(unused d3d10_1 d3d10_1shader d3d10effect d3d10misc d3d10shader)
    file(CONFIGURE OUTPUT ${private_headers}/${unused}.h CONTENT "")
endforeach()
target_include_directories(d3dconform_common SYSTEM INTERFACE ${DIRECTX_HEADERS_DIR}/wsl/stubs)

# For tools/generator, which reads the same headers.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/header-flags.txt CONTENT "-I${PROJECT_SOURCE_DIR}
-isystem${private_headers}
-isystem${DIRECTX_HEADERS_DIR}/wsl/stubs
")
