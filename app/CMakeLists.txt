find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp cli/*.h)
add_executable(topple ${commands})
topple_configure(topple)
target_compile_definitions(topple PRIVATE TOPPLE_VERSION="${PROJECT_VERSION}")
target_link_libraries(topple PRIVATE topple_formats topple_scene topple_script CLI11::CLI11 fmt::fmt)
if(NOT MSVC)
  # Optimising CLI11 takes longer than it could ever save.
  set_source_files_properties(cli/command.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

add_executable(topple-editor WIN32 editor/main.cpp)
topple_configure(topple-editor)
target_compile_definitions(topple-editor PRIVATE TOPPLE_VERSION="${PROJECT_VERSION}")
target_link_libraries(topple-editor PRIVATE topple_window)
