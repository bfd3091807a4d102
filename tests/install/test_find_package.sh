#!/bin/sh
# find_package() checks the version, and a static library needs only its own dependencies.
# shellcheck source=common.sh
. "$(dirname "$0")/common.sh"

skip_without "${CXX:=c++}"
version=$(tonewright --version | cut -d ' ' -f 2)
write_gain half.nam 0.5

# Usage: configure VERSION COMPONENTS. It forgets what pkg-config found before.
configure() {
    cmake -S "$here/found" -B . -U '*TONEWRIGHT*' -DCMAKE_PREFIX_PATH="$prefix" -DVERSION="$1" -DCOMPONENTS="$2"
}

only_modules "json-c zlib kissfft-float speexdsp"
! configure 999 tonewright_static 2>errors || fail "a later version was found"
expect_in errors "version: $version"
! configure "$version" bank_static 2>errors || fail "bank_static was found without libzip"
expect_in errors libzip

configure "$version" tonewright_static
cmake --build .
expect "the sample" 0.125 "$(./program half.nam)"
expect "libraries loaded" "" "$(needed program)"
expect "what the plugin exports" "" "$(exported libplugin.so | grep tw_ || true)"

only_modules "json-c zlib kissfft-float speexdsp libzip libmd"
configure 0.0.1 "tonewright_static;bank_static"
cmake --build . --target list_bank
"$BUILD/bench/make_bank" voice.nofs 0 1
./list_bank voice.nofs >listing
expect_in listing "array pitch: "
