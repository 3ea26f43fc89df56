# What `cmake --install` installs, and CPack puts in a Debian package.
include(CMakePackageConfigHelpers)

set(programs sigscope-cli)
if(SIGSCOPE_DESKTOP)
  list(APPEND programs sigscope-desktop)
  set(data ${CMAKE_INSTALL_DATADIR})
  install(FILES resources/desktop/sigscope.desktop DESTINATION ${data}/applications)
  install(FILES resources/desktop/sigscope.xml DESTINATION ${data}/mime/packages)
  install(FILES resources/icons/sigscope.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
endif()
# So that they find the library under any prefix.
file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(${programs} PROPERTIES INSTALL_RPATH "$ORIGIN/${to_libraries}")
install(TARGETS ${programs})

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/SigScope)
install(TARGETS sigscope EXPORT SigScopeTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY engine/include/ TYPE INCLUDE)
install(EXPORT SigScopeTargets NAMESPACE SigScope:: DESTINATION ${package_folder})
write_basic_package_version_file(SigScopeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/SigScopeConfig.cmake ${PROJECT_BINARY_DIR}/SigScopeConfigVersion.cmake
  DESTINATION ${package_folder})

set(manual ${CMAKE_INSTALL_DATADIR}/doc/sigscope)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${manual})
install(FILES resources/desktop/copyright DESTINATION ${manual})
install(DIRECTORY docs examples DESTINATION ${manual})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME sigscope)
set(CPACK_PACKAGE_CONTACT "The SigScope authors")
set(CPACK_PACKAGE_DESCRIPTION
  "Solves the signature kernel's PDE with exact gradients, and shows the grid, the
numerical error and the cost. With a command line and a C and C++ library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libeigen3-dev)
if(SIGSCOPE_DESKTOP)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core")
endif()
include(CPack)
