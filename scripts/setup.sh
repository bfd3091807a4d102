#!/bin/sh
# Usage: setup.sh build|test|browser|processors|lint
# Finds what is missing for that job. On Debian and Ubuntu it installs it; elsewhere it says what to install.
set -eu

job=$1
names=""
packages=""

lack() {
    names="$names, $1"
    packages="$packages $2"
}

need_program() {
    command -v "$1" >/dev/null 2>&1 || lack "$1" "$2"
}

need_library() {
    pkg-config --exists "$1" 2>/dev/null || lack "$1 with its headers" "$2"
}

can_install() {
    command -v apt-get >/dev/null 2>&1 && { [ "$(id -u)" -eq 0 ] || command -v sudo >/dev/null 2>&1; }
}

# shellcheck disable=SC2086 # CC may hold a launcher or flags.
echo '#include <stdio.h>' | ${CC:-cc} -E - >/dev/null 2>&1 || lack "a C compiler" "gcc libc6-dev"
need_program cmake cmake
need_program pkg-config pkg-config
need_library json-c libjson-c-dev
need_library zlib zlib1g-dev
need_library kissfft-float libkissfft-dev
need_library speexdsp libspeexdsp-dev
need_library libzip libzip-dev
need_library libmd libmd-dev
need_library sndfile libsndfile1-dev

# The packages of JACK 1 and JACK 2 replace each other, so this keeps to the one that is here.
jack_headers=libjack-jackd2-dev
if dpkg-query --show --showformat='${Status}' libjack0 2>/dev/null | grep -q 'ok installed'; then
    jack_headers=libjack-dev
fi
# The plugin and `live` are optional, so a build that cannot install these goes on. Neither brings a server.
essential=$packages
if [ "$job" != build ] || can_install; then
    need_library lv2 lv2-dev
    need_library jack "$jack_headers"
fi
if [ "$job" != build ]; then
    need_library cmocka libcmocka-dev
    need_library lilv-0 liblilv-dev
    need_program sord_validate sordi
    [ "$jack_headers" = libjack-dev ] || need_program jackd jackd2
fi
if [ "$job" = browser ]; then
    need_program chromium chromium
fi
if [ "$job" = processors ]; then
    need_program aarch64-linux-gnu-gcc "gcc-aarch64-linux-gnu libc6-dev-arm64-cross"
    need_program qemu-aarch64 qemu-user
fi
if [ "$job" = lint ]; then
    need_program clang-format clang-format
    need_program clang-tidy clang-tidy
    need_program shellcheck shellcheck
fi

[ -n "$packages" ] || exit 0

if ! command -v apt-get >/dev/null 2>&1; then
    echo "Tonewright needs: ${names#, }." >&2
    echo "Install them with your package manager and run this again. On Debian they are:$packages" >&2
    exit 1
fi

as_root=""
if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null 2>&1; then
        echo "Tonewright needs more packages. As root, run: apt-get update && apt-get install$packages" >&2
        exit 1
    fi
    as_root=sudo
fi

echo "Installing$packages"
# One unreachable source fails the update, yet the packages may well come from another.
$as_root apt-get update || true
# shellcheck disable=SC2086 # The list is meant to split into words.
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends --no-remove $packages && exit 0
[ "$job" = build ] && [ -z "$essential" ] || exit 1
echo "Going on without ${names#, }: the plugin or \"tonewright live\" will be left out." >&2
