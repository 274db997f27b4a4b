# shellcheck shell=bash disable=SC2034
# What these tests share. CMakeLists.txt sets the variables in capitals.
set -euo pipefail

runtime="$BUILD/tests/package/runtime/moved prefix"
game=$BUILD/tests/package/game/topple-game
topple=$BUILD/bin/topple

# Each test starts in an empty folder of its own name.
here=$BUILD/tests/package/$(basename "$0" .sh)
rm -rf "$here"
mkdir -p "$here"
cd "$here"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect TEXT PATTERN
expect() {
    [[ $1 =~ $2 ]] || fail "expected /$2/ in: $1"
}

# hash_from COMMAND...: the hash that ends what it prints.
hash_from() {
    "$@" | grep --only-matching --extended-regexp 'hash [0-9a-f]{16}$'
}

# manual_game NAME: lays out in game/ the first example of docs/runtime.md, with the CMake code of that name.
manual_game() {
    mkdir game
    cp "$EXAMPLES/main.cpp" game
    cp "$EXAMPLES/$1" game/CMakeLists.txt
}
