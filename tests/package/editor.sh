# The installed programs work from any prefix, with their samples, and the man page has all that --help has.
source "$(dirname "$0")/support.sh"

"$CMAKE" --install "$BUILD" --component editor --prefix "$here/first prefix" >/dev/null
mv "first prefix" "moved prefix"
cd "moved prefix"
[[ ! -e include && -z $(find . -type l) ]] || fail "the editor comes with headers, or with links to elsewhere"

expect "$(bin/topple-editor --version)" '[0-9]+\.[0-9]+'
# A sample with scripts and art.
sample=share/topple/scenes/night-flight.topple
expected=$(hash_from "$topple" run "$SOURCE/scenes/night-flight.topple")
expect "$(bin/topple run $sample)" "$expected"
expect "$(bin/topple render $sample ../picture.png --size 64x36 --json)" '"warnings": \[\]'

page=$(gzip --decompress <share/man/man1/topple.1.gz | tr -d '\\')
for command in run check test render convert decompose trace; do
    section=${page#*".SS $command"}
    for option in $(bin/topple $command --help | grep --only-matching -e '--[a-z-]*'); do
        expect "${section%%.S[SH]*}" "$option"
    done
done
