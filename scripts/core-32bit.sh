#!/bin/sh
# Usage: core-32bit.sh BUILD_FOLDER, from the project's root, once that folder has the tests built.
# Builds the core alone for 32-bit ARM and x86, and checks it under emulation.
set -eu

build=$(cd "$1" && pwd)
cases=$build/tests/core_cases.bin
"$build/tests/make_cases" "$cases"

check() {
    echo "$1"
    sh tests/core/alone.sh "$PWD" "$build/core-$1" "$cases" "$2" \
        -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR="${1%%-*}" -DCMAKE_C_COMPILER="$1-gcc" \
        -DCMAKE_C_FLAGS="-Wall -Wextra -Wconversion -Werror" -DCMAKE_EXE_LINKER_FLAGS=-static
}

check arm-linux-gnueabihf qemu-arm
check i686-linux-gnu qemu-i386
