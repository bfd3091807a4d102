#!/bin/sh
# The .deb states what it needs, holds the files where Debian looks, and its demo plays.
# shellcheck source=common.sh
. "$(dirname "$0")/common.sh"

skip_without dpkg-shlibdeps file
umask 077
keeping_manifest cpack --config "$BUILD/CPackConfig.cmake" -B "$PWD" -D CPACK_DEBIAN_COMPRESSION_TYPE=gzip

expect "version" "$(tonewright --version)" "$(dpkg-deb --show ./*.deb | tr '\t' ' ')"
dpkg-deb --field ./*.deb Depends >depends
for package in libc6 libjson-c libkissfft-float libspeexdsp zlib1g libzip libmd libsndfile; do
    expect_in depends $package
done
expect "needless dependencies" "" "$(grep -e jack -e -dev depends || true)"
expect "files that are outside /usr, not root's, or closed to others" "" \
    "$(dpkg-deb --contents ./*.deb | grep -v '^\(l.........\|.rw.r-.r-.\) root/root .* \./usr/' || true)"

dpkg-deb --extract ./*.deb root
for file in doc/tonewright/copyright man/man1/tonewright.1.gz zsh/vendor-completions/_tonewright; do
    [ -s root/usr/share/$file ] || fail "the package lacks $file"
done
expect_plugins root/usr
root/usr/bin/tonewright demo demo.wav
expect "the demo's format" RIFF "$(head -c 4 demo.wav)"
