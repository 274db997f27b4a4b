# shellcheck shell=bash
# What run.sh and test.sh share. Source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# install_packages JOB...: installs what packages.txt lists for those jobs, if it is missing.
install_packages() {
    local job names name wanted=() missing=()
    while read -r job names; do
        if [[ -n $job && " $* " == *" $job "* ]]; then
            for name in $names; do wanted+=("$name"); done
        fi
    done <"$root/installer/packages.txt"

    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian, so nothing is installed. The build needs the like of: ${wanted[*]}" >&2
        return
    fi
    for name in "${wanted[@]}"; do
        # Node often comes from elsewhere, and Debian's would only lie beside it.
        if [[ $name == nodejs || $name == npm ]] && command -v "${name%js}" >/dev/null; then continue; fi
        [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$name" 2>/dev/null) == installed* ]] ||
            missing+=("$name")
    done
    ((${#missing[@]})) || return 0

    echo "Installing: ${missing[*]}"
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get)
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "That needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        apt=(sudo "${apt[@]}")
    fi
    # A fresh system has no package lists, and an old one has lists that name files which are gone.
    "${apt[@]}" update || echo "Could not refresh the package lists; trying with those at hand." >&2
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}"
}

# install_phaser: puts Phaser into build/, if it is missing, for the tests of that export.
install_phaser() {
    [[ -d $root/build/phaser/node_modules/phaser ]] && return
    mkdir -p "$root/build/phaser"
    npm install --prefix "$root/build/phaser" --no-package-lock --no-audit --no-fund --ignore-scripts phaser@3.90.0 ||
        echo "Could not install Phaser, so its tests will be skipped." >&2
}

# build CMAKE_OPTION...: configures and builds into build/.
build() {
    cmake -S "$root" --preset default --log-level=WARNING "$@"
    # A compiler that has Qt open takes about 1 GB.
    local cores gigabytes
    cores=$(nproc)
    gigabytes=$(awk '/^MemAvailable:/ { print int($2 / 1048576) }' /proc/meminfo)
    cmake --build "$root/build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$((gigabytes < 1 ? 1 : gigabytes < cores ? gigabytes : cores))}"
}
