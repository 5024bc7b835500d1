# Tests:
#   rules      the pure checks
#   d3d11      interception and outputs, on the mock
#   d3d12      the same for Direct3D 12, with a mock of its own
#   wine       the drop-in DLL on wined3d
#   slow       the drop-in DLL on DXVK, and memory; only in `./dev test --full`
#   threads    ThreadSanitizer; only in `./dev test --full`
# What they use:
#   harness    main() and helpers, for the runner's tests too
#   pipeline   the program that compares the records of bindings with the getters of a driver
#   mock       an awkward Direct3D 11 driver, and an engine's usual calls
#   windows    the programs that run under Wine, and the benchmarks
#   vulkan     the benchmark of the Vulkan validation layer, for comparison

if(NOT WIN32)
    d3dconform_tests(layer rules d3dconform_layer_static)

    pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)
    add_compile_definitions(SHARED_LAYER="$<TARGET_FILE:d3dconform_layer>")
    d3dconform_tests(layer d3d11 d3dconform_mock_engine PkgConfig::CJSON ${CMAKE_DL_LIBS})
    d3dconform_tests(layer wine)
    d3dconform_tests(layer slow d3dconform_mock_engine)
    add_dependencies(layer.d3d11.routes d3dconform_layer)
    add_dependencies(layer.d3d11.host d3dconform_layer)
endif()
d3dconform_add_described_folders()
