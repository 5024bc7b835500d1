if(NOT WIN32)
    d3dconform_tests(layer rules d3dconform_layer_static)
endif()
d3dconform_add_described_folders()
