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
# <prefix>.<folder>.<file> and has the folder as its label; `./dev test` leaves out the folders called "slow".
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
        set_tests_properties(${name} PROPERTIES LABELS "${folder};script" TIMEOUT 900
            ENVIRONMENT "SOURCE_DIR=${PROJECT_SOURCE_DIR};BINARY_DIR=${PROJECT_BINARY_DIR}")
        if(folder STREQUAL slow)
            set_tests_properties(${name} PROPERTIES COST 100) # Started first, so that none is left to run alone.
        endif()
    endforeach()
endfunction()

# Every program and library that is not itself a test, for the scripts to start or load. The object libraries are
# included so that `./dev test` compiles the fuzz targets.
add_custom_target(script_programs)
function(d3dconform_add_script_programs folder)
    get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
    get_directory_property(tests DIRECTORY ${folder} TESTS)
    foreach(target IN LISTS targets)
        get_target_property(type ${target} TYPE)
        if(type MATCHES "EXECUTABLE|SHARED_LIBRARY|MODULE_LIBRARY|OBJECT_LIBRARY" AND NOT target IN_LIST tests)
            add_dependencies(script_programs ${target})
        endif()
    endforeach()
    get_directory_property(subfolders DIRECTORY ${folder} SUBDIRECTORIES)
    foreach(subfolder IN LISTS subfolders)
        d3dconform_add_script_programs(${subfolder})
    endforeach()
endfunction()
cmake_language(DEFER CALL d3dconform_add_script_programs ${PROJECT_SOURCE_DIR})
