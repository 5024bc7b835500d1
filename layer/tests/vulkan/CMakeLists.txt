# `./dev bench` compiles this program itself, without the sanitizers. The target lets lint see it.
if(NOT WIN32)
    add_library(vulkan_benchmark OBJECT EXCLUDE_FROM_ALL benchmark.c)
    target_link_libraries(vulkan_benchmark PRIVATE d3dconform_common)
endif()
