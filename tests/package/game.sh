# The game in tests/game builds against the installed runtime, and plays with no display.
source "$(dirname "$0")/support.sh"

"$CMAKE" -S "$SOURCE/tests/game" -B . -DCMAKE_PREFIX_PATH="$runtime"
"$CMAKE" --build .
expect "$("$game" "$EXAMPLES/cave.topple" --steps 10)" '^10 steps, hash'
expect "$("$game" "$EXAMPLES/cave.topple" --steps ten 2>&1)" 'usage'
