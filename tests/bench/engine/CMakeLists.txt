find_package(CLI11 REQUIRED)

add_executable(engine_bench allocations.cpp bench_scenes.cpp engines.cpp main.cpp measure.cpp peer_scene.cpp report.cpp)
topple_configure(engine_bench)
set_target_properties(engine_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(engine_bench PRIVATE Topple::Topple CLI11::CLI11 fmt::fmt)
if(NOT MSVC)
  set_source_files_properties(main.cpp bench_scenes.cpp report.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

# Each peer is a target of its own, since the two Box2Ds give their headers the same names.
function(topple_peer name library)
  add_library(peer_${name} OBJECT peer_${name}.cpp)
  topple_configure(peer_${name})
  target_include_directories(peer_${name} SYSTEM PRIVATE ${ARGN})
  target_link_libraries(peer_${name} PRIVATE topple_api ${library})
  target_link_libraries(engine_bench PRIVATE peer_${name})
  string(TOUPPER ${name} upper)
  target_compile_definitions(engine_bench PRIVATE TOPPLE_HAS_${upper})
endfunction()

find_package(Box2D3 3.2 CONFIG QUIET NAMES box2d)
if(Box2D3_FOUND)
  topple_peer(box2d3 box2d::box2d)
endif()

# The library is sought beside its headers, because Box2D 3's has the same name.
find_path(BOX2D2_INCLUDE_DIR box2d/b2_world.h)
if(BOX2D2_INCLUDE_DIR)
  find_library(BOX2D2_LIBRARY box2d PATHS ${BOX2D2_INCLUDE_DIR}/.. PATH_SUFFIXES lib/${CMAKE_LIBRARY_ARCHITECTURE} lib64
                                    lib NO_DEFAULT_PATH)
  if(BOX2D2_LIBRARY)
    topple_peer(box2d2 ${BOX2D2_LIBRARY} ${BOX2D2_INCLUDE_DIR})
  endif()
endif()

find_path(CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk.h)
find_library(CHIPMUNK_LIBRARY chipmunk)
if(UNIX AND CHIPMUNK_INCLUDE_DIR AND CHIPMUNK_LIBRARY)
  topple_peer(chipmunk ${CHIPMUNK_LIBRARY} ${CHIPMUNK_INCLUDE_DIR})
endif()
