cmake_minimum_required(VERSION 3.25)
project(
  Topple
  VERSION 1.0.0
  DESCRIPTION "An editor and sandbox for 2D physics levels, with its own engine"
  LANGUAGES CXX)

include(engine/cmake/Layers.cmake)

# A game that includes Topple gets the engine, and no options, tests or install rules.
if(NOT PROJECT_IS_TOP_LEVEL)
  add_subdirectory(engine)
  return()
endif()

option(TOPPLE_EDITOR "Build the editor and the command line, which need Qt" ON)
option(TOPPLE_TESTS "Build the tests and benchmarks" ON)
option(TOPPLE_WERROR "Treat warnings as errors" OFF)
set(TOPPLE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
include(engine/cmake/Workspace.cmake)

add_subdirectory(engine)
if(TOPPLE_EDITOR)
  find_package(Qt6 6.4 REQUIRED COMPONENTS Gui Qml Quick)
  add_subdirectory(editor)
  add_subdirectory(app)
endif()
add_subdirectory(installer)
if(TOPPLE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
