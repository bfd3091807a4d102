#!/bin/sh
# Usage: setup.sh build|package|test|every-test|hosts|processors|pedal|windows|wine|macos|web|browsers|fuzz|tidy|lint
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

is_installed() {
    dpkg-query --show --showformat='${Status}' "$1" 2>/dev/null | grep -q 'ok installed'
}

need_package() {
    is_installed "$1" || lack "$1" "$1"
}

can_install() {
    command -v apt-get >/dev/null 2>&1 && { [ "$(id -u)" -eq 0 ] || command -v sudo >/dev/null 2>&1; }
}

need_for_build() {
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
}

# The packages of JACK 1 and JACK 2 replace each other, so this script keeps to the one that is here.
has_jack1() {
    is_installed libjack0
}

# Neither brings a server.
need_for_plugin_and_live() {
    need_library lv2 lv2-dev
    # Elsewhere the headers of CLAP and VST3 have no usual place, and CMake says if it finds none.
    if command -v apt-get >/dev/null 2>&1; then
        [ -d /usr/share/dpf ] || lack "DPF's source" dpf-source
        need_library x11 libx11-dev
        need_library gl libgl-dev
        need_library fontconfig libfontconfig-dev
        # The window's type, and OpenGL for a screen without a graphics card.
        need_package fonts-inter
        need_package libgl1-mesa-dri
    fi
    if has_jack1; then
        need_library jack libjack-dev
    else
        need_library jack libjack-jackd2-dev
    fi
}

need_for_package() {
    need_program dpkg-shlibdeps dpkg-dev
    need_program file file
}

need_for_tests() {
    need_library cmocka libcmocka-dev
    need_library libebur128 libebur128-dev
    need_library lilv-0 liblilv-dev
    need_program sord_validate sordi
    need_program c++ g++
    has_jack1 || need_program jackd jackd2
}

need_node() {
    need_program node nodejs
    need_program npm npm
}

need_sanitizers() {
    need_program clang clang
    ls "$(clang --print-runtime-dir 2>/dev/null)"/libclang_rt.fuzzer* >/dev/null 2>&1 ||
        lack "Clang's sanitisers and libFuzzer" libclang-rt-dev
}

# Homebrew lacks kissfft, which the Makefile has CMake build. The plugins are not built on macOS.
if [ "$(uname)" = Darwin ]; then
    need_program cmake cmake
    need_program pkg-config pkgconf
    for pair in json-c:json-c speexdsp:speexdsp libzip:libzip libmd:libmd sndfile:libsndfile; do
        need_library "${pair%:*}" "${pair#*:}"
    done
    [ -n "$packages" ] || exit 0
    echo "Tonewright needs: ${names#, }. Run: brew install$packages" >&2
    exit 1
fi

need_for_build
essential=$packages
# The plugin and `live` are optional, so a plain build that cannot install their headers goes on.
if [ "$job" != build ] || can_install; then
    need_for_plugin_and_live
fi
case $job in
build) ;;
package) need_for_package ;;
test) need_for_tests ;;
every-test) # The tests that need these report a skip without them: they are too much to ask of everyone.
    need_for_tests
    need_for_package
    need_sanitizers
    need_program chromium chromium
    need_program zsh zsh
    need_program fish fish
    need_program groff groff-base
    need_program lv2ls lilv-utils
    ;;
hosts)
    need_for_tests
    need_program ardour ardour
    need_program qtractor qtractor
    need_program Xvfb xvfb
    need_program xdotool xdotool
    need_program jalv.gtk3 jalv
    ;;
processors)
    need_for_tests
    need_program aarch64-linux-gnu-gcc "gcc-aarch64-linux-gnu libc6-dev-arm64-cross"
    need_program arm-linux-gnueabihf-gcc "gcc-arm-linux-gnueabihf libc6-dev-armhf-cross"
    need_program i686-linux-gnu-gcc "gcc-i686-linux-gnu libc6-dev-i386-cross"
    need_program qemu-aarch64 qemu-user
    ;;
pedal)
    need_for_tests
    need_program arm-none-eabi-gcc gcc-arm-none-eabi
    echo '#include <picolibc.h>' | arm-none-eabi-gcc --specs=picolibc.specs -E - >/dev/null 2>&1 ||
        lack picolibc picolibc-arm-none-eabi
    need_program qemu-system-arm qemu-system-arm
    ;;
windows) need_program x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-posix ;;
wine)
    need_program wine "wine wine64"
    need_program clang clang
    need_program xvfb-run xvfb
    need_program xauth xauth
    ;;
macos)
    need_program file file
    if ! command -v zig >/dev/null 2>&1 && ! command -v micromamba >/dev/null 2>&1; then
        echo "Tonewright needs Zig 0.15, or micromamba to get it with. Debian has neither." >&2
        exit 1
    fi
    ;;
web)
    need_node
    need_program clang-19 clang-19
    need_program wasm-ld-19 lld-19
    [ -d /usr/include/wasm32-wasi ] || lack wasi-libc wasi-libc
    [ -f "$(clang-19 --target=wasm32-wasi -print-libgcc-file-name 2>/dev/null)" ] ||
        lack "Clang's runtime for WebAssembly" libclang-rt-19-dev-wasm32
    ;;
browsers)
    need_program chromium chromium
    need_program firefox-esr firefox-esr
    need_program pulseaudio pulseaudio
    ;;
fuzz)
    need_for_tests
    need_sanitizers
    ;;
tidy) need_program clang-tidy clang-tidy ;;
lint)
    need_for_tests
    need_program clang-format clang-format
    need_program clang-tidy clang-tidy
    need_program shellcheck shellcheck
    need_node
    ;;
*)
    echo "setup.sh: there is no job \"$job\"" >&2
    exit 2
    ;;
esac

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

# Runs apt-get, and tries again for ten minutes while another program, such as an automatic upgrade, holds a lock.
# apt's own DPkg::Lock::Timeout would wait for dpkg's lock, but not for those of the lists and the downloads.
apt_get() {
    waited=0
    while :; do
        status=0
        { errors=$($as_root env LC_ALL=C DEBIAN_FRONTEND=noninteractive apt-get "$@" 2>&1 >&3) || status=$?; } 3>&1
        case $errors in
        *"Could not get lock"*) [ "$waited" -lt 600 ] || break ;;
        *) break ;;
        esac
        [ "$waited" -gt 0 ] || echo "Waiting up to ten minutes for another program to finish with apt" >&2
        sleep 5
        waited=$((waited + 5))
    done
    [ -z "$errors" ] || printf '%s\n' "$errors" >&2
    return "$status"
}

echo "Installing$packages"
# One unreachable source fails the update, yet the packages may well come from another.
apt_get update || true
# shellcheck disable=SC2086 # The list is meant to split into words.
apt_get install --yes --no-install-recommends --no-remove $packages && exit 0
[ "$job" = build ] && [ -z "$essential" ] || exit 1
echo "Going on without ${names#, }: some plugins, their window or \"tonewright live\" will be left out." >&2
