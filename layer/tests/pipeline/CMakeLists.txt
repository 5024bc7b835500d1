# One program for Linux and Windows, so that the built-in device and DXVK get the same calls.
add_executable(random_bindings main.c calls.c getters.c objects.c)
target_link_libraries(random_bindings PRIVATE d3dconform_common d3dconform_layer_static ${CMAKE_DL_LIBS})
set_target_properties(random_bindings PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
if(WIN32)
    target_link_libraries(random_bindings PRIVATE d3dconform_safe_exit)
endif()
