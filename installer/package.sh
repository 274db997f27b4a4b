#!/bin/bash
# Usage: installer/package.sh
# Builds Topple, and leaves a .deb of the editor and a .tar.gz of the runtime in build/packages.
set -euo pipefail
source "$(dirname "$0")/setup.sh"

if (($#)); then
    echo "Usage: installer/package.sh" >&2
    exit 2
fi

install_packages build run pack
# A build that already has the tests keeps them; a new one does without, which is quicker.
if [[ -f $root/build/CMakeCache.txt ]]; then build; else build -DTOPPLE_TESTS=OFF; fi

# The packages' folders take their permissions from this.
umask 022
cpack --config "$root/build/CPackConfig.cmake" -B "$root/build/packages"
