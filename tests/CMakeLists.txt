find_package(Catch2 REQUIRED)

# topple_tests(NAME FOLDERS folder... USES target...) makes one Catch2 program from those folders.
function(topple_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 tests "" "" "FOLDERS;USES")
  list(TRANSFORM tests_FOLDERS APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_executable(${name} ${sources})
  topple_configure(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests/support)
  target_link_libraries(${name} PRIVATE Catch2::Catch2WithMain ${tests_USES})
  target_precompile_headers(${name} PRIVATE <testing.h>)
  if(NOT MSVC)
    # Test code is cheap to run and dear to optimise.
    target_compile_options(${name} PRIVATE -O0)
  endif()
  add_test(NAME ${name} COMMAND ${name})
endfunction()

topple_tests(geometry_tests FOLDERS geometry USES Topple::Topple)
topple_tests(query_tests FOLDERS collision joints USES Topple::Topple topple_joints)
topple_tests(engine_tests FOLDERS dynamics USES Topple::Topple)
topple_tests(stress_tests FOLDERS stress USES Topple::Topple)
add_test(NAME stress_tests_that_are_long COMMAND stress_tests [long])
add_test(NAME stress_tests_without_avx2 COMMAND stress_tests [bits])
set_tests_properties(stress_tests_without_avx2 PROPERTIES ENVIRONMENT TOPPLE_SIMD=baseline)

find_package(fmt REQUIRED)
add_executable(geometry_bench bench/geometry_bench.cpp)
topple_configure(geometry_bench)
set_target_properties(geometry_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(geometry_bench PRIVATE Topple::Topple fmt::fmt)

add_subdirectory(bench/engine)

topple_tests(scene_tests FOLDERS scene rules USES Topple::Topple topple_scene)
target_compile_definitions(scene_tests PRIVATE TOPPLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_executable(scene_bench bench/scene_bench.cpp)
topple_configure(scene_bench)
set_target_properties(scene_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(scene_bench PRIVATE Topple::Topple fmt::fmt)

include(manual/Examples.cmake)
set(examples ${CMAKE_CURRENT_BINARY_DIR}/examples)
topple_extract_examples(${PROJECT_SOURCE_DIR}/docs/engine.md ${examples} manual/examples_test.cpp)
topple_extract_examples(${PROJECT_SOURCE_DIR}/docs/runtime.md ${examples}/runtime manual/runtime_test.cpp)
topple_tests(manual_tests FOLDERS manual USES Topple::Topple)
target_include_directories(manual_tests PRIVATE ${examples})
target_compile_definitions(manual_tests PRIVATE TOPPLE_EXAMPLES="${examples}")

add_executable(first_simulation ${examples}/main.cpp)
topple_configure(first_simulation)
# A game may have this warning on, and the API leans on leaving members out.
target_compile_options(first_simulation PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wmissing-field-initializers>)
set_target_properties(first_simulation PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(first_simulation PRIVATE Topple::Topple)
add_test(NAME first_simulation COMMAND first_simulation)
set_tests_properties(first_simulation PROPERTIES PASS_REGULAR_EXPRESSION "rests at y = 480\n")

topple_tests(promise_tests FOLDERS promises/api USES Topple::Topple)
target_compile_definitions(promise_tests PRIVATE TOPPLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_subdirectory(package)

if(TOPPLE_EDITOR)
  topple_tests(app_tests FOLDERS app USES Topple::Topple topple_scene Qt6::Gui)
  target_compile_definitions(app_tests PRIVATE TOPPLE_PROGRAM="$<TARGET_FILE:topple>"
                                               TOPPLE_SCENES="${PROJECT_SOURCE_DIR}/scenes"
                                               TOPPLE_VERSION="${PROJECT_VERSION}")
  add_dependencies(app_tests topple)
  add_test(NAME play_tests COMMAND topple test scenes WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  add_test(NAME promised_scripts COMMAND topple test ${CMAKE_CURRENT_SOURCE_DIR}/promises/scripts)
  add_test(NAME promised_commands
           COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/promises/commands/every_option.sh $<TARGET_FILE:topple>)

  add_subdirectory(formats)
  add_subdirectory(fuzz)

  topple_tests(editor_tests FOLDERS editor USES topple_tools)
  target_precompile_headers(editor_tests PRIVATE <filesystem> <workbench.h>)

  add_executable(play_bench bench/play_bench.cpp)
  topple_configure(play_bench)
  set_target_properties(play_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(play_bench PRIVATE topple_play fmt::fmt)

  add_executable(script_bench bench/script_bench.cpp)
  topple_configure(script_bench)
  set_target_properties(script_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_include_directories(script_bench PRIVATE support)
  target_link_libraries(script_bench PRIVATE topple_script fmt::fmt)

  topple_tests(script_tests FOLDERS script USES topple_script Qt6::Core)
  target_compile_definitions(script_tests PRIVATE TOPPLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

  find_package(Qt6 REQUIRED COMPONENTS Test)
  topple_tests(ui_tests FOLDERS ui USES topple_window Qt6::Quick Qt6::Test)
  target_precompile_headers(ui_tests PRIVATE <QAbstractListModel> <QDir> <QImage> <QKeySequence> <QMetaProperty>
                            <workbench.h>)
  target_compile_definitions(ui_tests PRIVATE TOPPLE_PROGRAM="$<TARGET_FILE:topple>"
                                              TOPPLE_SCENES="${PROJECT_SOURCE_DIR}/scenes")
  add_dependencies(ui_tests topple)
endif()
