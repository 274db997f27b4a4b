#!/bin/bash
# Usage: installer/run.sh [SCENE]
# Installs missing packages, builds Topple, and opens the editor on SCENE or on a sample.
set -euo pipefail
source "$(dirname "$0")/setup.sh"

if (($# > 1)) || [[ ${1:-} == -* ]]; then
    echo "Usage: installer/run.sh [SCENE]" >&2
    exit 2
fi
scene=${1:-$root/scenes/first-steps.topple}
if [[ ! -f $scene ]]; then
    echo "There is no file $scene" >&2
    exit 2
fi

install_packages build run
# A build that already has the tests keeps them; a new one does without, which is quicker.
if [[ -f $root/build/CMakeCache.txt ]]; then build; else build -DTOPPLE_TESTS=OFF; fi

if [[ -z ${DISPLAY:-}${WAYLAND_DISPLAY:-}${QT_QPA_PLATFORM:-} ]]; then
    echo "Topple is built, but there is no display to open the editor on. build/bin/topple needs none." >&2
    exit 1
fi
exec "$root/build/bin/topple-editor" "$scene"
