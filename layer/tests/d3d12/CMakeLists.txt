set(examples ${PROJECT_SOURCE_DIR}/docs/examples/d3d12)

add_executable(example_pc ${examples}/pc.c)
target_link_libraries(example_pc PRIVATE d3dconform_layer_static)

# The files that docs/minmip.md tells a console build to compile, and nothing else of the layer.
set(console_sources d3d12/check_minmip_view formats/format
    rules/catalogue rules/d3d12_desc rules/d3d12_view rules/findings rules/minmip)
list(TRANSFORM console_sources REPLACE ".+" "${PROJECT_SOURCE_DIR}/layer/\\0.c")
add_executable(example_console ${examples}/console.c ${console_sources})
d3dconform_precompile(example_console)
set_source_files_properties(${examples}/console.c PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

add_executable(example_console_static ${examples}/console.c)
target_link_libraries(example_console_static PRIVATE d3dconform_layer_static)

foreach(example example_pc example_console example_console_static)
    target_link_libraries(${example} PRIVATE d3dconform_common)
    set_target_properties(${example} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endforeach()

if(WIN32)
    target_link_libraries(example_pc PRIVATE d3d12)
    return()
endif()

target_link_directories(example_pc PRIVATE $<TARGET_FILE_DIR:d3dconform_llvmpipe>)
target_link_libraries(example_pc PRIVATE -l:$<TARGET_FILE_NAME:d3dconform_llvmpipe>)
add_dependencies(example_pc d3dconform_llvmpipe)

add_library(d3dconform_mock_d3d12 STATIC mock.c)
target_link_libraries(d3dconform_mock_d3d12 PUBLIC d3dconform_harness d3dconform_layer_static ${CMAKE_DL_LIBS})
add_dependencies(d3dconform_mock_d3d12 d3dconform_llvmpipe)
d3dconform_tests(d3d12 unit d3dconform_mock_d3d12)
