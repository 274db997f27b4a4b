option(TOPPLE_FUZZ "Build the libFuzzer program, which needs clang" OFF)

add_library(fuzz_targets STATIC targets.cpp)
topple_configure(fuzz_targets)
target_include_directories(fuzz_targets PUBLIC . ../support)
target_link_libraries(fuzz_targets PUBLIC topple_formats)

topple_tests(fuzz_tests FOLDERS replay USES fuzz_targets)
target_compile_definitions(fuzz_tests PRIVATE TOPPLE_FUZZ_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")

# Otherwise it is only compiled, so that it cannot rot.
add_library(fuzz_entry OBJECT entry.cpp)
topple_configure(fuzz_entry)
target_link_libraries(fuzz_entry PUBLIC fuzz_targets)
if(TOPPLE_FUZZ)
  add_executable(fuzzer)
  set_target_properties(fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(fuzzer PRIVATE fuzz_entry -fsanitize=fuzzer)
  foreach(layer geometry joints scene formats)
    target_compile_options(topple_${layer} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
endif()
