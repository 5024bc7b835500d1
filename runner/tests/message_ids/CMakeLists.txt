# Programs whose layer tells which rows of layer/output/message_ids it uses, for system/message_ids.bats.
if(WIN32)
    return()
endif()

# A runner. It sits beside the real one, to find the same files.
add_executable(d3dconform_message_ids ${PROJECT_SOURCE_DIR}/runner/cli/main.c record.c)
target_link_libraries(d3dconform_message_ids PRIVATE d3dconform_runner)
add_dependencies(d3dconform_message_ids d3dconform_llvmpipe)

add_executable(message_id_calls binding_calls.c calls.c device_calls.c draw_calls.c record.c)
target_link_libraries(message_id_calls PRIVATE d3dconform_mock_engine -l:$<TARGET_FILE_NAME:d3dconform_llvmpipe>)
target_link_directories(message_id_calls PRIVATE $<TARGET_FILE_DIR:d3dconform_llvmpipe>)
add_dependencies(message_id_calls d3dconform_llvmpipe)
target_compile_definitions(message_id_calls PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_target_properties(message_id_calls PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

foreach(program d3dconform_message_ids message_id_calls)
    target_link_options(${program} PRIVATE LINKER:--wrap=dc_find_message_id,--wrap=d3dconform_attach_d3d11)
endforeach()
