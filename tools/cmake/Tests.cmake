# Adds each folder here that describes its own programs.
function(d3dconform_add_described_folders)
    file(GLOB descriptions CONFIGURE_DEPENDS */CMakeLists.txt)
    foreach(description IN LISTS descriptions)
        cmake_path(GET description PARENT_PATH folder)
        add_subdirectory(${folder})
    endforeach()
endfunction()

# Check runs natively. The Windows build only makes the programs that those tests start under Wine.
if(WIN32)
    return()
endif()

pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)
d3dconform_sources(harness_sources ${PROJECT_SOURCE_DIR}/layer/tests/harness)
add_library(d3dconform_harness STATIC ${harness_sources})
target_link_libraries(d3dconform_harness PUBLIC d3dconform_common PkgConfig::CHECK m)
target_compile_definitions(d3dconform_harness PUBLIC
    SOURCE_DIR="${PROJECT_SOURCE_DIR}" BINARY_DIR="${PROJECT_BINARY_DIR}")

# Makes one test program of each *_test.c in `folder`, linked with the libraries that follow. It is called
# <prefix>.<folder>.<file> and has the folder as its label; `./dev test` leaves out the label "slow".
function(d3dconform_tests prefix folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.c)
    foreach(source IN LISTS sources)
        string(REGEX REPLACE "^.*/(.*)_test\\.c$" "${prefix}.${folder}.\\1" name ${source})
        add_executable(${name} ${source})
        target_link_libraries(${name} PRIVATE d3dconform_harness ${ARGN})
        set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES LABELS ${folder} TIMEOUT 900)
    endforeach()

    # Each *.bats file tests commands from the outside, and is named likewise.
    file(GLOB scripts CONFIGURE_DEPENDS ${folder}/*.bats)
    foreach(script IN LISTS scripts)
        string(REGEX REPLACE "^.*/(.*)\\.bats$" "${prefix}.${folder}.\\1" name ${script})
        add_test(NAME ${name} COMMAND bats --print-output-on-failure ${script})
        set_tests_properties(${name} PROPERTIES LABELS ${folder} TIMEOUT 900
            ENVIRONMENT "SOURCE_DIR=${PROJECT_SOURCE_DIR};BINARY_DIR=${PROJECT_BINARY_DIR}")
    endforeach()
endfunction()
