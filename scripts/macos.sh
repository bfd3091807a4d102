#!/bin/sh
# Usage: macos.sh BUILD_FOLDER JOBS [CMAKE_FLAGS], from the project's root.
# Links the libraries and the command for both of the Mac's processors. It runs none of them.
set -eu

mkdir -p "$1"
folder=$(cd "$1" && pwd)
jobs=$2
shift 2

zig=$(command -v zig || echo "$folder/zig/bin/zig")
[ -x "$zig" ] || micromamba create --yes --quiet --prefix "$folder/zig" --override-channels --channel conda-forge zig=0.15
export ZIG_GLOBAL_CACHE_DIR="$folder/zig-cache" ZIG_LOCAL_CACHE_DIR="$folder/zig-cache"

for processor in arm64 x86_64; do
    build=$folder/$processor
    cmake -S . -B "$build" --no-warn-unused-cli -DCMAKE_TOOLCHAIN_FILE=cmake/macos.cmake -DTONEWRIGHT_ZIG="$zig" \
        -DCMAKE_SYSTEM_PROCESSOR="$(echo $processor | sed s/arm64/aarch64/)" -DTONEWRIGHT_WERROR=ON "$@"
    MAKEFLAGS=--no-print-directory cmake --build "$build" --parallel "$jobs"
    for binary in tonewright libtonewright.dylib libtonewright-bank.dylib; do
        file --dereference "$build/$binary" | grep "Mach-O 64-bit $processor"
    done
done
