# `cmake --install`, the config package, and CPack's .deb.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/sidestep)

# Each library is an export of its own, so that the core can be found where the others' dependencies are absent.
foreach(part core formats render c)
  if(TARGET sidestep_${part})
    list(APPEND installed_parts ${part})
    get_property(${part}_dependencies TARGET sidestep_${part} PROPERTY SIDESTEP_LINKED_DEPENDENCIES)
    install(TARGETS sidestep_${part} EXPORT sidestep-${part})
    install(EXPORT sidestep-${part} NAMESPACE sidestep:: DESTINATION ${package_dir} FILE ${part}.cmake)
  endif()
endforeach()
if(TARGET sidestep)
  install(TARGETS sidestep)
endif()
if(TARGET sidestep_c)
  # Its paths are relative to itself, so that --prefix can be given at installation.
  file(RELATIVE_PATH pkgconfig_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  file(RELATIVE_PATH prefix_to_includes ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(bindings/c/sidestep.pc.in package/sidestep.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/package/sidestep.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
install(DIRECTORY include/sidestep TYPE INCLUDE)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs examples TYPE DOC)

configure_file(cmake/sidestep-config.cmake.in package/sidestep-config.cmake @ONLY)
# Later releases stay compatible at the level of source.
write_basic_package_version_file(package/sidestep-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/sidestep-config.cmake
              ${PROJECT_BINARY_DIR}/package/sidestep-config-version.cmake cmake/Dependencies.cmake
        DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Sidestep authors")
  set(CPACK_PACKAGE_DESCRIPTION "The sidestep command, with the C and C++ libraries, their headers and a CMake package.")
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_SOURCE_DIR}/dist)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  # Only for the C library, and for linking sidestep::formats and sidestep::render.
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libpng-dev, libpugixml-dev, libyaml-dev, libzstd-dev, zlib1g-dev")
  get_property(uses_shared_library GLOBAL PROPERTY SIDESTEP_USES_SHARED_LIBRARY)
  if(uses_shared_library OR NOT SIDESTEP_CAN_LINK_STATIC)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  endif()
  include(CPack)
endif()
