# What find_package(Topple) reads. It defines Topple::Topple.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/ToppleTargets.cmake")
