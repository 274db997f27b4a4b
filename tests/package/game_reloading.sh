# The running game takes up a new export, and plays on with the old level when the new one is bad.
source "$(dirname "$0")/support.sh"

# hear PATTERN: the game's next line matches it.
hear() {
    read -r -t 60 line <&3 || fail "the game did not say /$1/"
    expect "$line" "$1"
}

# publish FILE: makes it the level in one move, as an export does. Each has a new time, however coarse the disk's clock.
publish() {
    touch -t "2000010100$((++minute))" "$1"
    mv "$1" level.topplebin
}
minute=10

"$topple" convert "$SOURCE/scenes/first-steps.topple" level.topplebin
mkfifo said
SDL_VIDEODRIVER=dummy "$game" level.topplebin >said 2>&1 &
player=$!
trap 'kill $player 2>/dev/null || true' EXIT
exec 3<said
hear '^playing level'

"$topple" convert "$EXAMPLES/cave.topple" new.topplebin
head -c 100 new.topplebin >cut.topplebin
publish new.topplebin
hear '^playing level, with 4 bodies'

publish cut.topplebin
hear '^keeping the old level.*cut short'

echo '{"format": "topple-scene", "bodies": [{"id": "ghost"}]}' >massless.topple
publish massless.topple
hear '^keeping the old level.*ghost'

kill -TERM $player
hear '^([0-9]+) steps'
expect "$line" "$(hash_from "$topple" run "$EXAMPLES/cave.topple" --steps "${BASH_REMATCH[1]}")"
wait $player
