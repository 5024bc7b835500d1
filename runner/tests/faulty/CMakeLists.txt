# A device with planted faults, for runner/tests/system/planted_faults.bats. That test starts the optimised runner
# many times, so this is built without the sanitizers and chains to the optimised device.
if(WIN32)
    return()
endif()

d3dconform_sources(faulty_sources ${CMAKE_CURRENT_SOURCE_DIR} ../../../layer/formats)
add_library(d3dconform_faulty MODULE ${faulty_sources} ../../device/pattern.c)
target_link_libraries(d3dconform_faulty PRIVATE d3dconform_common ${CMAKE_DL_LIBS} m)
target_compile_definitions(d3dconform_faulty PRIVATE
    CORRECT_DEVICE="${PROJECT_SOURCE_DIR}/build/native/lib/d3dconform/llvmpipe.so")
target_compile_options(d3dconform_faulty PRIVATE -fno-sanitize=all)
target_link_options(d3dconform_faulty PRIVATE -fno-sanitize=all)
set_target_properties(d3dconform_faulty PROPERTIES
    PREFIX "" OUTPUT_NAME llvmpipe LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/faulty)
