cmake_minimum_required(VERSION 3.25)
project(
  Topple
  VERSION 1.0.0
  DESCRIPTION "An editor and sandbox for 2D physics levels, with its own engine"
  LANGUAGES CXX)

option(TOPPLE_EDITOR "Build the editor and the command line, which need Qt" ${PROJECT_IS_TOP_LEVEL})
option(TOPPLE_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(TOPPLE_WERROR "Treat warnings as errors" OFF)
set(TOPPLE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(engine/cmake/Layers.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(engine/cmake/Workspace.cmake)
endif()

add_subdirectory(engine)
if(TOPPLE_EDITOR)
  find_package(Qt6 6.4 REQUIRED COMPONENTS Gui Qml Quick)
  add_subdirectory(editor)
  add_subdirectory(app)
endif()
if(TOPPLE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
