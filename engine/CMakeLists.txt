include(cmake/Dependencies.cmake)

add_library(topple_api INTERFACE)
target_include_directories(topple_api INTERFACE include)

# The engine carries its own fmt, under names that no other copy has. A game then needs none, and may have any.
topple_layer(formatting OBJECT)
target_include_directories(topple_formatting SYSTEM PUBLIC $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(topple_formatting PUBLIC "FMT_BEGIN_NAMESPACE=namespace fmt { inline namespace for_topple {"
                                                    "FMT_END_NAMESPACE=}}")

topple_layer(geometry OBJECT USES topple_api PRIVATE topple_formatting)
topple_layer(collision OBJECT USES topple_api PRIVATE topple_formatting)
topple_layer(joints OBJECT USES topple_collision PRIVATE topple_formatting)
topple_layer(solver OBJECT USES topple_joints PRIVATE xsimd)
topple_layer(events OBJECT USES topple_collision)
topple_layer(dynamics OBJECT USES topple_solver topple_events)
topple_layer(scene OBJECT USES topple_api PRIVATE cereal::cereal topple_formatting)
topple_layer(game OBJECT USES topple_scene PRIVATE topple_formatting)
set(layers formatting geometry collision joints solver events dynamics scene game)

target_precompile_headers(topple_dynamics PRIVATE <algorithm> <array> <cmath> <functional> <map> <memory> <optional>
                          <span> <string> <variant> <vector>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC pairs up a Vec2's two doubles by storing each and loading both, which stalls the processor.
  foreach(layer geometry collision joints solver dynamics)
    target_compile_options(topple_${layer} PRIVATE -fno-tree-vectorize)
  endforeach()
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  target_compile_definitions(topple_solver PRIVATE TOPPLE_HAS_AVX2_KERNELS)
  set_source_files_properties(solver/kernels_avx2.cpp PROPERTIES COMPILE_OPTIONS
                                                                 $<IF:$<BOOL:${MSVC}>,/arch:AVX2,-mavx2>)
endif()

add_library(topple_engine STATIC)
add_library(Topple::Topple ALIAS topple_engine)
set_target_properties(topple_engine PROPERTIES OUTPUT_NAME topple EXPORT_NAME Topple)
target_compile_features(topple_engine PUBLIC cxx_std_20)
target_include_directories(topple_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
foreach(layer IN LISTS layers)
  target_sources(topple_engine PRIVATE $<TARGET_OBJECTS:topple_${layer}>)
endforeach()
target_link_libraries(topple_engine PRIVATE Threads::Threads)
