#!/bin/sh
# Usage: alone.sh SOURCE BUILD CASES RUNNER [CMAKE_FLAGS]. Builds the core where no library can be found, as a program's
# own CMake project does, and checks it. RUNNER is an emulator, or "env".
set -eu

source=$1
build=$2
cases=$3
runner=$4
shift 4
cmake -S "$source/tests/core/alone" -B "$build" -DCMAKE_BUILD_TYPE=Release -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON \
    --no-warn-unused-cli "$@" >/dev/null
MAKEFLAGS=--no-print-directory cmake --build "$build" >/dev/null
sh "$source/tests/core/symbols.sh" "$(sed -n 's/^CMAKE_NM:FILEPATH=//p' "$build/CMakeCache.txt")" \
    "$build/tonewright/src/libtonewright-core.a"
"$runner" "$build/check_core" "$cases"
