find_package(cereal REQUIRED)
find_package(fmt REQUIRED)

add_library(topple_api INTERFACE)
target_include_directories(topple_api INTERFACE include)

topple_layer(geometry OBJECT USES topple_api PRIVATE fmt::fmt)
topple_layer(scene OBJECT USES topple_api PRIVATE cereal::cereal fmt::fmt)

set(layers geometry scene)

add_library(topple_engine STATIC)
add_library(Topple::Topple ALIAS topple_engine)
set_target_properties(topple_engine PROPERTIES OUTPUT_NAME topple EXPORT_NAME Topple)
target_compile_features(topple_engine PUBLIC cxx_std_20)
target_include_directories(topple_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
foreach(layer IN LISTS layers)
  target_sources(topple_engine PRIVATE $<TARGET_OBJECTS:topple_${layer}>)
endforeach()
target_link_libraries(topple_engine PRIVATE fmt::fmt)
