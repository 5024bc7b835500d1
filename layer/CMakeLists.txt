d3dconform_sources(layer_sources platform api api/generated formats dxbc rules rules/* state output hook
    d3d11 d3d11/calls d3d11/generated d3d12 d3d12/calls d3d12/generated dxgi dxgi/calls dxgi/generated)

# The files that define the functions of layer/include. They alone are compiled twice: the shared library exports
# those functions, and the static one must not make an engine's own library export them.
set(public_sources d3d11/handover.c d3d11/attach.c d3d12/check_minmip_view.c d3d12/create_minmip_view.c d3d12/attach.c)
list(TRANSFORM public_sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
set(internal_sources ${layer_sources})
list(REMOVE_ITEM internal_sources ${public_sources})

add_library(d3dconform_layer_objects OBJECT ${internal_sources})
target_link_libraries(d3dconform_layer_objects PRIVATE d3dconform_common)
d3dconform_precompile(d3dconform_layer_objects)

# The static library also lends the runner and the tests its catalogue and format table.
add_library(d3dconform_layer_static STATIC ${public_sources} $<TARGET_OBJECTS:d3dconform_layer_objects>)
add_library(d3dconform_layer SHARED ${public_sources} $<TARGET_OBJECTS:d3dconform_layer_objects>)
target_compile_definitions(d3dconform_layer PRIVATE D3DCONFORM_BUILDING_SHARED)
set_target_properties(d3dconform_layer PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

find_package(Threads REQUIRED)
foreach(kind layer layer_static)
    add_library(d3dconform::${kind} ALIAS d3dconform_${kind})
    set_target_properties(d3dconform_${kind} PROPERTIES EXPORT_NAME ${kind})
    target_include_directories(d3dconform_${kind} INTERFACE
        $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_link_libraries(d3dconform_${kind} PRIVATE $<BUILD_INTERFACE:d3dconform_common>)
    if(NOT WIN32)
        target_link_libraries(d3dconform_${kind} PRIVATE Threads::Threads)
    endif()
    d3dconform_precompile(d3dconform_${kind})
endforeach()
set_source_files_properties(platform/guids.c PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

# A project that includes this one builds only the library that it links.
if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(d3dconform_layer_objects d3dconform_layer_static d3dconform_layer PROPERTIES
        EXCLUDE_FROM_ALL ON)
endif()

if(D3DCONFORM_RUNNER AND WIN32)
    add_subdirectory(proxy)
endif()
