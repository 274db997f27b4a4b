# Warnings and floating-point rules that every target of ours shares.
function(topple_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise /utf-8 $<$<BOOL:${TOPPLE_WERROR}>:/WX>)
  else()
    # A fused multiply-add rounds once, so it would give other bits on other processors.
    target_compile_options(
      ${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -ffp-contract=off
                        -fno-math-errno $<$<BOOL:${TOPPLE_WERROR}>:-Werror>)
  endif()
endfunction()

# topple_layer(FOLDER KIND [PARTS subfolder...] [USES target...] [PRIVATE target...])
#
# Makes the library topple_FOLDER from the sources in FOLDER. A layer sees the headers of its own
# folder and of the layers that it USES, and no others, so an include that points the wrong way
# does not compile. PARTS only sort a large layer: their headers are included by name alone.
function(topple_layer folder kind)
  cmake_parse_arguments(PARSE_ARGV 2 layer "" "" "PARTS;USES;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
  add_library(topple_${folder} ${kind} ${sources})
  topple_configure(topple_${folder})
  set_target_properties(topple_${folder} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  list(TRANSFORM layer_PARTS PREPEND ${folder}/)
  target_include_directories(topple_${folder} PUBLIC ${folder} ${layer_PARTS})
  target_link_libraries(topple_${folder} PUBLIC ${layer_USES} PRIVATE ${layer_PRIVATE})
endfunction()
