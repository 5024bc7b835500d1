# A d3d11.dll that plants faults in DXVK, for runner/tests/slow/shader_faults.bats.
if(NOT WIN32)
    return()
endif()

d3dconform_sources(faulty_sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(d3dconform_faulty_dxvk MODULE ${faulty_sources})
target_link_libraries(d3dconform_faulty_dxvk PRIVATE d3dconform_common)
set_target_properties(d3dconform_faulty_dxvk PROPERTIES
    PREFIX "" OUTPUT_NAME d3d11 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/faulty_dxvk)
