if(WIN32)
    return()
endif()

# A library of its own, as a driver is: the layer tells the driver's calls by where they come from.
add_library(d3dconform_mock SHARED object.c device.c context.c ${PROJECT_SOURCE_DIR}/layer/platform/guids.c)
target_link_libraries(d3dconform_mock PUBLIC d3dconform_common)
set_target_properties(d3dconform_mock PROPERTIES
    C_VISIBILITY_PRESET default LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_library(d3dconform_mock_engine STATIC engine.c)
target_link_libraries(d3dconform_mock_engine PUBLIC d3dconform_layer_static d3dconform_mock)
