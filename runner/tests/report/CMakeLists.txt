if(NOT WIN32)
    # These programs write the runs and logs that the Bats tests give to the runner's commands.
    foreach(program made_up_run write_layer_log)
        add_executable(d3dconform_${program} ${program}.c)
        target_link_libraries(d3dconform_${program} PRIVATE d3dconform_runner m)
        set_target_properties(d3dconform_${program} PROPERTIES
            OUTPUT_NAME ${program} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    endforeach()
    target_compile_definitions(d3dconform_made_up_run PRIVATE _DEFAULT_SOURCE) # For strsep().
    d3dconform_tests(report unit d3dconform_runner)
    d3dconform_tests(report slow)
endif()
