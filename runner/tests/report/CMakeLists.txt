if(NOT WIN32)
    add_library(d3dconform_made_up_run STATIC made_up_run.c)
    target_link_libraries(d3dconform_made_up_run PUBLIC d3dconform_harness d3dconform_runner)
    # A made-up case gives only the members that matter to its test.
    target_compile_options(d3dconform_made_up_run PUBLIC -Wno-missing-field-initializers)
    d3dconform_tests(report unit d3dconform_made_up_run)
    d3dconform_tests(report slow d3dconform_made_up_run)
endif()
