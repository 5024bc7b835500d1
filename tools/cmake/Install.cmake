# The runner looks for its files relative to itself, so their folders are fixed: bin, lib/d3dconform and
# share/d3dconform. The layer library goes where the platform keeps libraries.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/d3dconform)
install(TARGETS d3dconform_layer d3dconform_layer_static EXPORT d3dconform)
install(DIRECTORY layer/include/ TYPE INCLUDE)
install(EXPORT d3dconform NAMESPACE d3dconform:: FILE d3dconform-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(d3dconform-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES tools/cmake/d3dconform-config.cmake ${PROJECT_BINARY_DIR}/d3dconform-config-version.cmake
    DESTINATION ${package_folder})

# Paths from the .pc file's own folder, so that an unpacked archive works anywhere.
file(RELATIVE_PATH pkgconfig_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(tools/cmake/d3dconform.pc.in d3dconform.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/d3dconform.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES README.md LICENSE CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(D3DCONFORM_RUNNER)
    install(TARGETS d3dconform DESTINATION bin)
    install(DIRECTORY cases expected DESTINATION share/d3dconform)
    if(WIN32)
        # Not in bin, where the runner would take it for the system's d3d11.dll.
        install(TARGETS d3dconform_proxy RUNTIME DESTINATION proxy LIBRARY DESTINATION proxy)
    else()
        install(TARGETS d3dconform_llvmpipe DESTINATION lib/d3dconform)
        install(PROGRAMS runner/schedule/wine-session DESTINATION lib/d3dconform)
        # For `--target wine` and for programs under Wine, if the Windows build was made.
        install(PROGRAMS ${windows_build}/bin/d3dconform.exe DESTINATION lib/d3dconform OPTIONAL)
        install(FILES ${windows_build}/proxy/d3d11.dll DESTINATION lib/d3dconform/proxy OPTIONAL)
    endif()
    # Of the libraries that d3dconform.exe contains.
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/build/deps/win64/licenses TYPE DOC OPTIONAL)
endif()

set(CPACK_PACKAGE_DIRECTORY ${PROJECT_SOURCE_DIR}/build/packages)
set(CPACK_PACKAGE_CONTACT "The d3dconform contributors")
set(CPACK_STRIP_FILES ON)
if(WIN32)
    set(CPACK_GENERATOR ZIP)
    set(CPACK_SYSTEM_NAME win64)
else()
    set(CPACK_GENERATOR TGZ DEB)
    set(CPACK_SYSTEM_NAME linux-${CMAKE_SYSTEM_PROCESSOR})
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Checks drivers and applications against the documented behaviour of\nDirect3D 11 and of MinMip views.")
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    # dpkg-shlibdeps cannot see these: check-log runs binutils' addr2line, and libepoxy loads the others.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "binutils, libegl1, libegl-mesa0, libgl1-mesa-dri, libopengl0")
    # For launch and --target wine.
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "wine, wine64, xvfb, libgl1, mesa-vulkan-drivers, fontconfig, fonts-dejavu-core")
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
endif()
include(CPack)
