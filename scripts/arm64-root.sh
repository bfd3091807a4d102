#!/bin/sh
# Usage: arm64-root.sh FOLDER
# Unpacks Debian's arm64 libraries into FOLDER. Installing them instead could upgrade this system's own C library.
set -eu

root=$1
[ ! -e "$root/complete" ] || exit 0
mkdir -p "$root/apt/lists/partial" "$root/apt/archives/partial"
: >"$root/apt/status"

apt_arm64() {
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)" \
        -o Dir::State="$root/apt" -o Dir::State::status="$root/apt/status" -o Dir::Cache="$root/apt" "$@"
}

# One unreachable source fails the update, yet the packages may well come from another.
apt_arm64 update || true
apt_arm64 install --yes --download-only --no-install-recommends libc6-dev libjson-c-dev zlib1g-dev libkissfft-dev \
    libspeexdsp-dev libzip-dev libmd-dev libsndfile1-dev libcmocka-dev libebur128-dev lv2-dev libjack-jackd2-dev
for package in "$root"/apt/archives/*.deb; do
    dpkg-deb --extract "$package" "$root"
done

# Absolute links would lead out of the folder.
find "$root" -type l -lname '/*' | while read -r link; do
    ln -sfn "$root$(readlink "$link")" "$link"
done
rm -r "$root/apt"
: >"$root/complete"
