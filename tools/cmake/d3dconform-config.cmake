# Provides d3dconform::layer (shared) and d3dconform::layer_static.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/d3dconform-targets.cmake)
