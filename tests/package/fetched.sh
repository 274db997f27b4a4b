# Fetched into a game, Topple adds its library and nothing else, and says what it lacks.
source "$(dirname "$0")/support.sh"

manual_game fetched.cmake
echo 'enable_testing()' >>game/CMakeLists.txt
configure=("$CMAKE" -S game -DFETCHCONTENT_SOURCE_DIR_TOPPLE="$SOURCE")

"${configure[@]}" -B build
! grep -E '^(TOPPLE_|Qt6|Catch2|CPACK_|CMAKE_BUILD_TYPE:STRING=.)' build/CMakeCache.txt || fail "it sets these"
! grep -r add_test --include=CTestTestfile.cmake build || fail "it adds tests"
"$CMAKE" --install build --prefix "$here/prefix"
[[ ! -e prefix ]] || fail "it installs files"

expect "$("${configure[@]}" -B lacking -DCMAKE_DISABLE_FIND_PACKAGE_{cereal,xsimd}=ON 2>&1)" \
    'apt-get install libcereal-dev libxsimd-dev'
