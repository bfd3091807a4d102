#!/bin/sh
# Usage: releases.sh SOURCE_FOLDER WORK_FOLDER
# A release is built only if it has the pinned checksum, whether it is downloaded or in a folder.
set -eu

rm -rf "$2"
mkdir -p "$2/cmake/dependencies" "$2/server" "$2/archives" "$2/thing-1"
cp "$1/cmake/Releases.cmake" "$2/cmake"
cd "$2"

echo pinned >thing-1/thing.c
cmake -E tar czf server/thing-1.tar.gz thing-1
echo "thing file://$PWD/server/thing-1.tar.gz $(cmake -E sha256sum server/thing-1.tar.gz | cut -c1-64)" |
    sed 's/ /%20/2g; s/\(.*\)%20/\1 /' >cmake/dependencies/releases.txt
echo changed >thing-1/thing.c
cmake -E tar czf changed.tar.gz thing-1
cat >get.cmake <<'END'
cmake_minimum_required(VERSION 3.21)
include(cmake/Releases.cmake)
tw_get_release(thing "${CMAKE_CURRENT_LIST_DIR}/built")
file(READ "${source}/thing.c" text)
message("It is ${text}")
END

# Usage: expect TEXT [FOLDER]
expect() {
    said=$(cmake "-DTONEWRIGHT_DEPENDENCY_SOURCES=${2:+$PWD/$2}" -P get.cmake 2>&1 | tr -s ' \n' ' ')
    case $said in
    *"$1"*) ;;
    *) echo "Expected \"$1\" in: $said" >&2 && exit 1 ;;
    esac
}

expect "It is pinned"
mv server/thing-1.tar.gz pinned.tar.gz
expect "It is pinned" # It is downloaded only once.
rm -r built
expect "Cannot download"
cp changed.tar.gz server/thing-1.tar.gz
expect "is not the pinned release of thing"
[ ! -e built/source ]

cp changed.tar.gz archives/thing-1.tar.gz
expect "is the pinned release of thing. Put a copy of" archives
cp pinned.tar.gz "archives/any name"
expect "It is pinned" archives
mv thing-1 archives/thing
expect "It is changed" archives
