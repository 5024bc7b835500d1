# The build tree has the shape of an installation, so the runner finds its files the same way in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/d3dconform ${PROJECT_BINARY_DIR}/lib/d3dconform)
foreach(data cases expected)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${data} ${PROJECT_BINARY_DIR}/share/d3dconform/${data}
        COPY_ON_ERROR SYMBOLIC)
endforeach()
if(NOT WIN32)
    set(windows_build ${PROJECT_SOURCE_DIR}/build/win64)
    file(CREATE_LINK ${windows_build}/bin/d3dconform.exe ${PROJECT_BINARY_DIR}/lib/d3dconform/d3dconform.exe SYMBOLIC)
endif()
