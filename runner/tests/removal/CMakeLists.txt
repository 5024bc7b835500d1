if(WIN32)
    return()
endif()

add_library(d3dconform_removing MODULE driver.c)
target_link_libraries(d3dconform_removing PRIVATE d3dconform_common ${CMAKE_DL_LIBS})
target_compile_definitions(d3dconform_removing PRIVATE REAL_DRIVER="$<TARGET_FILE:d3dconform_llvmpipe>")
set_target_properties(d3dconform_removing PROPERTIES
    PREFIX "" OUTPUT_NAME llvmpipe LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/removing)

d3dconform_tests(removal system)
