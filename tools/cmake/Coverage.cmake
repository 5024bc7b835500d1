# Counts the lines of the parts that decide a verdict. Only those get counters, since each process that ends writes a
# file for every source that has them.
function(d3dconform_count_lines target)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "/(layer/rules|runner/load|runner/judge)/")
    # Several threads load cases, and counts that they lose can come out negative, which gcovr refuses.
    set_property(SOURCE ${sources} TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS
        --coverage -fprofile-update=atomic)
endfunction()

d3dconform_count_lines(d3dconform_layer_objects)
d3dconform_count_lines(d3dconform_runner)
target_link_options(d3dconform_common INTERFACE --coverage)
