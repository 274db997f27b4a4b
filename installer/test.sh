#!/bin/bash
# Usage: installer/test.sh [CMAKE_OPTION...]
# Installs missing packages, builds Topple, and runs every test on a virtual display.
set -euo pipefail
source "$(dirname "$0")/setup.sh"

install_packages build run test
install_phaser
build -DTOPPLE_TESTS=ON "$@"

# Left set, these would put the test windows on the desktop, or on a platform that draws no geometry.
unset WAYLAND_DISPLAY QT_QUICK_BACKEND
export QT_QPA_PLATFORM=xcb
xvfb-run --auto-servernum --server-args='-screen 0 1920x1200x24' \
    ctest --test-dir "$root/build" --output-on-failure --no-tests=error
