# CPack reads this once for each kind of package: a .deb holds the editor, and an archive the runtime.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  set(CPACK_INSTALL_CMAKE_PROJECTS "${CPACK_TOPPLE_BUILD};Topple;runtime;/")
  string(TOLOWER "topple-runtime-${CPACK_PACKAGE_VERSION}-${CPACK_SYSTEM_NAME}-${CPACK_TOPPLE_PROCESSOR}"
                 CPACK_PACKAGE_FILE_NAME)
  return()
endif()

set(CPACK_INSTALL_CMAKE_PROJECTS "${CPACK_TOPPLE_BUILD};Topple;editor;/")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "editor and sandbox for 2D physics levels")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Draw polygons, give them materials, filters, tags and joints, press Play, and
export the level for a game. This package has the editor, a command line that
runs, tests and converts levels with no display, the samples and the manual.")

# dpkg-shlibdeps finds what is linked. What is loaded at run time is in the lines `run` of packages.txt.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/packages.txt loaded REGEX "^run ")
list(TRANSFORM loaded REPLACE "^run +" "")
string(REGEX REPLACE "[ ;]+" ", " CPACK_DEBIAN_PACKAGE_DEPENDS "${loaded}")
