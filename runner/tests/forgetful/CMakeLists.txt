# A runner whose layer has lost one rule. It sits beside the real one, to find the same files.
if(NOT WIN32)
    add_executable(d3dconform_forgetful ${PROJECT_SOURCE_DIR}/runner/cli/main.c lose_rule.c)
    target_link_libraries(d3dconform_forgetful PRIVATE d3dconform_runner)
    target_link_options(d3dconform_forgetful PRIVATE LINKER:--wrap=dc_findings_add_at)
endif()
