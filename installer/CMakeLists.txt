# What `cmake --install` lays out, in the components `runtime` and `editor`, and how CPack wraps each.
include(GNUInstallDirs)

# Installs the licence of each library that is compiled in, from its Debian package if that is how it came.
function(topple_install_licences component)
  foreach(library IN LISTS ARGN)
    install(FILES /usr/share/doc/lib${library}-dev/copyright DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/topple/notices
            RENAME ${library}.txt COMPONENT ${component} OPTIONAL)
  endforeach()
endfunction()

include(Runtime.cmake)
if(TOPPLE_EDITOR)
  include(Editor.cmake)
endif()

set(CPACK_GENERATOR TGZ)
if(TOPPLE_EDITOR AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_NAME topple)
set(CPACK_PACKAGE_VENDOR Topple)
set(CPACK_PACKAGE_CONTACT "${maintainer}")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/Packages.cmake)
set(CPACK_TOPPLE_BUILD ${PROJECT_BINARY_DIR})
set(CPACK_TOPPLE_PROCESSOR ${CMAKE_SYSTEM_PROCESSOR})
include(CPack)
