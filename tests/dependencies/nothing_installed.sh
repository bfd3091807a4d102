#!/bin/sh
# Usage: nothing_installed.sh SOURCE_FOLDER WORK_FOLDER ARCHIVES_FOLDER
# Another project fetches Tonewright where there is not even pkg-config, and its own plugin gives none of it away.
set -eu
unset MAKEFLAGS

cmake -S "$1/tests/install/fetched" -B "$2" -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON -DTONEWRIGHT_KERNELS=portable \
    -DTONEWRIGHT_BUILD_DEPENDENCIES=ON -DTONEWRIGHT_DEPENDENCY_SOURCES="$3"
cmake --build "$2" --parallel 2
cd "$2"

echo '{"version": "0.5.4", "architecture": "Linear", "config": {"receptive_field": 1, "bias": false},' \
    '"sample_rate": 48000, "weights": [0.5]}' >half.nam
[ "$(./program half.nam)" = 0.125 ]
objdump -p program libplugin.so | grep NEEDED >needed
nm --dynamic --defined-only libplugin.so >exported
if grep -E 'json|libz\.|kiss|speex|crc32|tw_' needed exported; then
    echo "Those should be inside, and hidden." >&2
    exit 1
fi
