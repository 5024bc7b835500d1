if(NOT WIN32)
    return()
endif()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_library(d3dconform_safe_exit OBJECT safe_exit.c ${PROJECT_SOURCE_DIR}/runner/base/exit_windows.c)
target_link_libraries(d3dconform_safe_exit PRIVATE d3dconform_common)

add_library(d3dconform_scene STATIC scene.c ${PROJECT_SOURCE_DIR}/layer/platform/guids.c)
target_link_libraries(d3dconform_scene PUBLIC d3dconform_common d3dcompiler)

add_executable(application application.c)
target_link_libraries(application PRIVATE d3dconform_scene d3d11 dxgi)

add_executable(lifetimes lifetimes.c)
target_link_libraries(lifetimes PRIVATE d3dconform_scene d3d11 dxgi)

add_executable(swap_chains swap_chains.c)
target_link_libraries(swap_chains PRIVATE d3dconform_scene d3dconform_layer_static d3d11 d3d12 dxgi)

add_executable(layer_benchmark benchmark.c timing.c)
target_link_libraries(layer_benchmark PRIVATE d3dconform_scene d3dconform_layer_static)

add_executable(draw_benchmark draw_benchmark.c timing.c)
target_link_libraries(draw_benchmark PRIVATE d3dconform_scene d3dconform_layer_static)

add_library(awkward_driver MODULE awkward_driver.c)
target_link_libraries(awkward_driver PRIVATE d3dconform_common)
set_target_properties(awkward_driver PROPERTIES PREFIX "" C_VISIBILITY_PRESET default)

add_executable(mistakes draw_mistakes.c mistakes.c)
target_link_libraries(mistakes PRIVATE d3dconform_scene d3d11)

foreach(name launched launched_importing)
    add_executable(${name} launched.c)
    target_link_libraries(${name} PRIVATE d3dconform_common d3d11)
    target_link_options(${name} PRIVATE -municode)
endforeach()
target_compile_definitions(launched_importing PRIVATE IMPORTS_D3D11)

foreach(program application lifetimes swap_chains layer_benchmark draw_benchmark launched launched_importing)
    target_link_libraries(${program} PRIVATE d3dconform_safe_exit)
endforeach()
