# A driver for --driver that misbehaves on chosen cases, and otherwise is the target's own.
add_library(d3dconform_misbehaving MODULE driver.c)
target_link_libraries(d3dconform_misbehaving PRIVATE d3dconform_common ${CMAKE_DL_LIBS})
set_target_properties(d3dconform_misbehaving PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/misbehaving)
if(WIN32)
    set_target_properties(d3dconform_misbehaving PROPERTIES OUTPUT_NAME d3d11)
    # For names in backtraces: the DbgHelp of Wine 8.0 reads no later version.
    target_compile_options(d3dconform_misbehaving PRIVATE $<$<C_COMPILER_ID:GNU>:-gdwarf-4>)
else()
    set_target_properties(d3dconform_misbehaving PROPERTIES OUTPUT_NAME llvmpipe)
    target_compile_definitions(d3dconform_misbehaving PRIVATE REAL_DRIVER="$<TARGET_FILE:d3dconform_llvmpipe>")
endif()
