# shellcheck shell=bash
# Installs the Debian or Ubuntu packages that are missing, and no others. Sourced by ./dev.

apt_updated=false
apt_installed=false

is_installed() {
    dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

apt_get() {
    local sudo=()
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@" >/dev/null
}

install_missing() {
    # Elsewhere the user installs things, and CMake names what it cannot find.
    command -v apt-get >/dev/null || return 0
    local package missing=()
    for package; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "dev: installing ${missing[*]}" >&2
    if ! $apt_updated; then
        # One unreachable source fails the update, though the others may have all we need.
        apt_get update || true
        apt_updated=true
    fi
    apt_get install -y --no-install-recommends "${missing[@]}" && apt_installed=true
}

require_packages() {
    install_missing "$@" || {
        echo "dev: cannot install those packages; install them and run this again" >&2
        exit 2
    }
}

want_package() {
    install_missing "$1" || echo "dev: cannot install $1; going on without it" >&2
}

installed_something() {
    $apt_installed
}
