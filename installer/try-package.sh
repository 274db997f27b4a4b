#!/bin/bash
# Usage: installer/try-package.sh DEB [MIRROR | ROOT]
# Installs DEB in a minimal Debian 12 with only what it depends on. There a user opens a sample in the editor, plays it
# and exports it. The system is made by debootstrap from MIRROR (by default, apt's own), or copied from the folder ROOT.
set -euo pipefail
source "$(dirname "$0")/setup.sh"

fail() {
    echo "try-package: $*" >&2
    exit 1
}

if (($# < 1 || $# > 2)) || [[ ! -f $1 ]]; then
    echo "Usage: installer/try-package.sh DEB [MIRROR | ROOT]" >&2
    exit 2
fi
((EUID == 0)) || fail "making a system needs root"
install_packages try
deb=$1
# shellcheck disable=SC2016 # The $(...) is apt's.
origin=${2:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
[[ -n $origin ]] || fail "apt knows no Debian mirror; run apt-get update, or name one"

work=$(mktemp --directory --tmpdir topple-try.XXXXXX)
system=$work/system
home=/home/player
sample=/usr/share/topple/scenes/wrecking-ball.topple

clean_up() {
    # unshare passes on no signal but this one.
    [[ -z ${editor:-} ]] || kill -KILL "$editor" 2>/dev/null || true
    [[ -z ${server:-} ]] || kill "$server" 2>/dev/null || true
    wait 2>/dev/null
    rm -rf --one-file-system "$work"
}
trap clean_up EXIT

# Each command has mounts and processes of its own, which end with it. Nothing of the host is mounted in the system.
apart=(unshare --mount --pid --fork --kill-child)
entering=("${apart[@]}" --mount-proc="$system/proc" chroot)
as_root=("${entering[@]}" "$system" env -i PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive
    ${http_proxy:+"http_proxy=$http_proxy"})
as_player=("${entering[@]}" --userspec=player:player "$system" env -i --chdir="$home" PATH=/usr/bin HOME="$home"
    LANG=C.UTF-8 XDG_RUNTIME_DIR="$home/run")

# quietly COMMAND...: shows its output only if it fails.
quietly() {
    "$@" >"$work/log" 2>&1 || fail "$(tail -n 20 "$work/log")"
}

# await WHAT COMMAND...: waits up to a minute for the command to succeed.
await() {
    local deadline=$((SECONDS + 60))
    until "${@:2}" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || fail "waited in vain for $1. $(cat "$work/editor.log" 2>/dev/null)"
        sleep 0.5
    done
}

pictures_in_two_seconds() {
    for _ in {1..8}; do
        cksum <"$work/Xvfb_screen0"
        sleep 0.25
    done | sort --unique | wc --lines
}
is_moving() { (($(pictures_in_two_seconds) > 4)); }
is_still() { (($(pictures_in_two_seconds) <= 2)); } # A caret may blink.

hash_of() {
    "${as_player[@]}" topple run "$1" --steps 120 | grep --only-matching 'hash [0-9a-f]*$'
}

make_system() {
    echo "Making a minimal Debian 12 from $origin"
    if [[ -d $origin ]]; then
        cp --archive --one-file-system "$origin" "$system"
    else
        quietly "${apart[@]}" debootstrap --variant=minbase bookworm "$system" "$origin"
    fi
    quietly "${as_root[@]}" useradd --create-home player
    "${as_player[@]}" mkdir --mode=700 run
}

install_package() {
    echo "Installing $deb"
    cp "$deb" "$system/tmp/topple.deb"
    quietly "${as_root[@]}" apt-get update
    quietly "${as_root[@]}" apt-get install --yes --no-install-recommends -o Dpkg::Options::=--force-unsafe-io /tmp/topple.deb
}

try_command_line() {
    echo "Running the samples' play-tests, and converting one"
    quietly "${as_player[@]}" topple test "$(dirname $sample)"
    quietly "${as_player[@]}" topple convert $sample converted.topplebin
    expected=$(hash_of $sample)
    [[ $(hash_of converted.topplebin) == "$expected" ]] || fail "the converted level plays differently"
}

try_editor() {
    echo "Opening, playing, exporting and saving a sample in the editor"
    # The editor reaches the display by its abstract socket, which is in no file system.
    Xvfb -displayfd 3 -nolisten tcp -fbdir "$work" -screen 0 1600x1000x24 3>"$work/display" 2>/dev/null &
    server=$!
    await "a display" test -s "$work/display"
    DISPLAY=:$(<"$work/display")
    export DISPLAY
    "${as_player[@]}" DISPLAY="$DISPLAY" topple-editor $sample >"$work/editor.log" 2>&1 &
    editor=$!
    local window=(xdotool search --onlyvisible --name wrecking-ball)
    await "the editor's window" "${window[@]}"
    "${window[@]}" windowfocus --sync
    await "the editor to settle" is_still

    xdotool key F5
    await "the level to play" is_moving
    xdotool key shift+F5
    await "the level to stop" is_still

    xdotool key ctrl+e
    await "the file dialog" is_still
    xdotool key ctrl+a type $home/exported.topplebin
    xdotool key Return
    await "the exported file" test -s "$system$home/exported.topplebin"
    [[ $(hash_of exported.topplebin) == "$expected" ]] || fail "the exported level plays differently"

    # The sample is read-only, so Save says so, asks for a place, and offers the user's own folder.
    await "the export to end" is_still
    xdotool key ctrl+s
    await "the complaint" is_still
    xdotool key Return
    await "the file dialog" is_still
    xdotool key Return
    await "the saved copy" test -s "$system$home/wrecking-ball.topple"
    [[ ! -s $work/editor.log ]] || fail "the editor complained: $(<"$work/editor.log")"
}

make_system
install_package
try_command_line
try_editor
echo "The package works."
