# One program for each folder, so that each links only its own consumer.
function(topple_format_tests folder)
  topple_tests(${folder}_tests FOLDERS ${folder} USES topple_formats ${ARGN})
  target_include_directories(${folder}_tests PRIVATE .)
  target_compile_definitions(${folder}_tests PRIVATE TOPPLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endfunction()

topple_format_tests(exchange)
topple_format_tests(svg)
