if(WIN32)
    return()
endif()

# ThreadSanitizer cannot be mixed with the preset's sanitizers, so this program has its own copy of the layer.
# It is built only by name, as `./dev test` does when it is to run.
set(CMAKE_C_FLAGS -fsanitize=thread)
get_directory_property(layer_sources DIRECTORY ${PROJECT_SOURCE_DIR}/layer DEFINITION layer_sources)
d3dconform_sources(mock_sources ../mock)
add_executable(layer.slow.threads EXCLUDE_FROM_ALL threads.c ${layer_sources} ${mock_sources})
target_link_libraries(layer.slow.threads PRIVATE d3dconform_common)
set_target_properties(layer.slow.threads PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_test(NAME layer.slow.threads COMMAND layer.slow.threads)
set_tests_properties(layer.slow.threads PROPERTIES LABELS slow)
