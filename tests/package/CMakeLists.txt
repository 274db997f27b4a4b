# Topple as others get it: installed, or fetched into a game. Each test is a script of that name.
if(NOT UNIX)
  return()
endif()

function(topple_package_test name)
  add_test(NAME package_${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh)
  set(environment
      "SOURCE=${PROJECT_SOURCE_DIR}" "BUILD=${PROJECT_BINARY_DIR}" "EXAMPLES=${examples}/runtime"
      "CMAKE=${CMAKE_COMMAND}" "CMAKE_GENERATOR=${CMAKE_GENERATOR}" "CXX=${CMAKE_CXX_COMPILER}")
  set_tests_properties(package_${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 300 ${ARGN})
endfunction()

topple_package_test(fetched)
# A sanitized library links only into a sanitized game.
if(TOPPLE_SANITIZE)
  return()
endif()
topple_package_test(runtime FIXTURES_SETUP runtime)

find_package(SDL2 2.0.18 QUIET)
if(NOT SDL2_FOUND)
  message(WARNING "There is no SDL2 (on Debian, libsdl2-dev), so the game in tests/game goes untested.")
else()
  topple_package_test(game FIXTURES_REQUIRED runtime FIXTURES_SETUP game)
  # This gives the linter its compile commands.
  file(GLOB sources CONFIGURE_DEPENDS ../game/*.cpp)
  add_library(game_sources OBJECT EXCLUDE_FROM_ALL ${sources})
  topple_configure(game_sources)
  target_link_libraries(game_sources PRIVATE Topple::Topple SDL2::SDL2)
endif()

if(TOPPLE_EDITOR)
  topple_package_test(editor)
  if(SDL2_FOUND)
    topple_package_test(game_hashes FIXTURES_REQUIRED game)
    topple_package_test(game_reloading FIXTURES_REQUIRED game)
  endif()
endif()
