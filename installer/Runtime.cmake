# The component `runtime`: the library, its headers, and the files behind find_package(Topple).
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Topple)

install(TARGETS topple_engine EXPORT ToppleTargets ARCHIVE COMPONENT runtime
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/engine/include/topple TYPE INCLUDE COMPONENT runtime)
install(EXPORT ToppleTargets NAMESPACE Topple:: DESTINATION ${package_folder} COMPONENT runtime)

write_basic_package_version_file(ToppleConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_SOURCE_DIR}/engine/cmake/ToppleConfig.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/ToppleConfigVersion.cmake DESTINATION ${package_folder} COMPONENT runtime)
install(FILES copyright DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/topple COMPONENT runtime)
topple_install_licences(runtime cereal fmt xsimd)
