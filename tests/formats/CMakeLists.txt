# One program for each folder, so that each links only its own consumer.
function(topple_format_tests folder)
  topple_tests(${folder}_tests FOLDERS ${folder} USES topple_formats ${ARGN})
  target_include_directories(${folder}_tests PRIVATE .)
  target_compile_definitions(${folder}_tests PRIVATE TOPPLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endfunction()

topple_format_tests(exchange)
topple_format_tests(svg)

topple_format_tests(godot)
topple_format_tests(phaser)
# installer/test.sh puts Phaser there.
target_compile_definitions(phaser_tests PRIVATE TOPPLE_PHASER="${PROJECT_BINARY_DIR}/phaser/node_modules/phaser")
add_test(NAME phaser_tests_in_node COMMAND phaser_tests [node])
set_tests_properties(phaser_tests_in_node PROPERTIES SKIP_REGULAR_EXPRESSION "Phaser is not installed")

# The library is sought beside its headers, because Box2D 3's has the same name.
find_path(BOX2D2_INCLUDE_DIR box2d/b2_world.h REQUIRED)
find_library(BOX2D2_LIBRARY box2d PATHS ${BOX2D2_INCLUDE_DIR}/.. PATH_SUFFIXES lib/${CMAKE_LIBRARY_ARCHITECTURE} lib64 lib
             NO_DEFAULT_PATH REQUIRED)
topple_format_tests(rube ${BOX2D2_LIBRARY})
target_include_directories(rube_tests SYSTEM PRIVATE ${BOX2D2_INCLUDE_DIR})
topple_format_tests(tiled)
