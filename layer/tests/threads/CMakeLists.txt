if(WIN32)
    return()
endif()

# ThreadSanitizer cannot be mixed with the preset's sanitizers, so this program has its own copy of the layer.
# Only the slow tests build it.
set(CMAKE_C_FLAGS -fsanitize=thread)
get_directory_property(layer_sources DIRECTORY ${PROJECT_SOURCE_DIR}/layer DEFINITION layer_sources)
d3dconform_sources(mock_sources ../mock)
add_executable(layer.threads EXCLUDE_FROM_ALL threads.c ${layer_sources} ${mock_sources})
target_link_libraries(layer.threads PRIVATE d3dconform_common)
set_target_properties(layer.threads PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_test(NAME layer.threads.build COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target layer.threads)
add_test(NAME layer.threads COMMAND layer.threads)
set_tests_properties(layer.threads.build PROPERTIES LABELS slow FIXTURES_SETUP threads)
set_tests_properties(layer.threads PROPERTIES LABELS slow FIXTURES_REQUIRED threads)
