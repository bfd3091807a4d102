#!/bin/sh
# Usage: debian-sources.sh FOLDER, from the project's root, on Debian 12.
# Fills FOLDER with the archives of the pinned dependencies, from Debian's source packages. It needs no root.
set -eu

mkdir -p "$1"
folder=$(cd "$1" && pwd)
have=$(find "$folder" -maxdepth 1 -type f -exec sha256sum {} + | cut -c1-64)
missing=$(grep -v '^#' cmake/dependencies/releases.txt | grep -vF "${have:-no checksum}" | cut -d' ' -f1)
[ -n "$missing" ] || exit 0

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/lists/partial"
# Wherever this system gets its packages, the sources are there too.
# shellcheck disable=SC2016 # apt fills it in.
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Label: Debian' 'Component: main' |
    sort -u >"$work/sources.list"

apt_sources() {
    apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$work/lists" \
        -o Dir::Cache="$work" -o APT::Sandbox::User="$(id -un)" "$@"
}

echo "Getting the source of $(echo "$missing" | xargs)"
apt_sources update
cd "$work"
# shellcheck disable=SC2086 # The list is meant to split into words.
apt_sources source --only-source --print-uris $missing | grep -E '\.orig\.tar\.[a-z0-9]+ ' | tr -d "'" |
    while read -r address file _ checksum; do
        /usr/lib/apt/apt-helper -qq -o APT::Sandbox::User="$(id -un)" download-file "$address" "$work/$file" "$checksum"
        mv "$work/$file" "$folder"
    done
