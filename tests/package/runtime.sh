# The installed runtime can be moved, needs no other package, and shares no name with a game's own fmt.
source "$(dirname "$0")/support.sh"

"$CMAKE" --install "$BUILD" --component runtime --prefix "$here/first prefix" >/dev/null
mv "first prefix" "$runtime"
[[ ! -e $runtime/bin ]] || fail "the runtime comes with programs"
! grep -rIF -e "$SOURCE" -e "$BUILD" "$runtime" || fail "it names the place where it was built"
! grep -rE '#include <(cereal|fmt|xsimd|Q)' "$runtime/include" || fail "its headers need another library"
nm --demangle "$(find "$runtime" -name libtopple.a)" >symbols
! grep -E 'fmt::v[0-9]' symbols || fail "it uses names that a game's own fmt has"

manual_game installed.cmake
"$CMAKE" -S game -B build -DCMAKE_PREFIX_PATH="$runtime" -DCMAKE_DISABLE_FIND_PACKAGE_{fmt,cereal,xsimd,Qt6}=ON \
    --no-warn-unused-cli
"$CMAKE" --build build
expect "$(build/game "$EXAMPLES/cave.topple")" 'hero rests at y = 178'
expect "$(build/game nowhere.topplebin 2>&1)" 'nowhere.topplebin'

cat >>game/CMakeLists.txt <<'END'
find_package(Topple 99 QUIET)
if(Topple_FOUND)
  message(FATAL_ERROR "It passes for a later version")
endif()
END
"$CMAKE" build >/dev/null
