if(NOT WIN32)
    foreach(folder unit system wine slow)
        d3dconform_tests(runner ${folder} d3dconform_runner)
    endforeach()
    d3dconform_tests(runner device d3dconform_layer_static ${CMAKE_DL_LIBS})

    add_executable(d3dconform_list_faults system/list_faults.c)
    target_link_libraries(d3dconform_list_faults PRIVATE d3dconform_common ${CMAKE_DL_LIBS})
    set_target_properties(d3dconform_list_faults PROPERTIES
        OUTPUT_NAME list_faults RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    add_dependencies(runner.device.device d3dconform_llvmpipe)
endif()
d3dconform_add_described_folders()
