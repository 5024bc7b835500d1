# An engine's project, as package.bats builds it outside the checkout.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES C)

if(LAYER_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(d3dconform GIT_REPOSITORY ${LAYER_GIT_URL} GIT_TAG main)
    FetchContent_MakeAvailable(d3dconform)
else()
    find_package(d3dconform 0.1 REQUIRED)
endif()

set(KINDS layer layer_static CACHE STRING "The libraries to link")
foreach(kind IN LISTS KINDS)
    add_executable(with_${kind} main.c)
    target_link_libraries(with_${kind} PRIVATE d3dconform::${kind})
endforeach()
