#!/bin/sh
# Usage: zip.sh BUILD_FOLDER, inside scripts/wine.sh.
# Unpacks the zip as a user would, and uses what is in it.
set -eu

source=$(cd "$(dirname "$0")/../.." && pwd)
work=$1/tests/sandbox/zip
tools=x86_64-w64-mingw32

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

rm -rf "$work"
mkdir -p "$work"
cd "$work"
cmake -E tar xf "$1"/tonewright-*-windows-*.zip
mv tonewright-* "Tönewright 音"
cd "Tönewright 音"

vst3=plugins/Tonewright.vst3/Contents/x86_64-win/Tonewright.vst3
for binary in bin/tonewright.exe bin/tonewright.dll bin/tonewright-bank.dll plugins/tonewright.clap $vst3; do
    $tools-objdump --private-headers "$binary" >headers
    grep -q "DLL Name: KERNEL32" headers || fail "cannot list what $binary needs"
    ! grep "DLL Name:" headers | grep -viE ': (advapi32|gdi32|kernel32|msvcrt|ole32|opengl32|shell32|user32)\.dll$' ||
        fail "$binary needs a DLL that Windows lacks"
    # The stack is aligned only to 16 bytes, so such a move would crash one time in two.
    $tools-objdump --disassemble --no-show-raw-insn "$binary" >code
    ! grep -E 'vmov(aps|apd|dqa[0-9]*) .*%[yz]mm' code | grep -m1 '(%r[bs]p' || fail "$binary needs an aligned stack"
done
for plugin in plugins/tonewright.clap $vst3; do
    $tools-objdump --private-headers "$plugin" | grep -q "DLL Name: OPENGL32" || fail "$plugin has no window"
done

for file in README.txt doc/LICENSE doc/licences/README.txt doc/licences/libsndfile/COPYING doc/licences/flac/COPYING.Xiph \
    doc/licences/json-c/COPYING doc/licences/pugl/* doc/licences/mingw-w64/* doc/licences/source/libsndfile* \
    doc/licences/source/tonewright-*; do
    [ -s "$file" ] || fail "$file is missing"
done

for name in tonewright tonewright-bank; do
    sh "$source/tests/windows/exports.sh" bin/$name.dll | diff - "$source/tests/install/api/lib$name.symbols" ||
        fail "$name.dll exports other functions"
done

wine bin/tonewright.exe demo demo.flac --save-amp amp.nam
$tools-gcc -I include doc/examples/play_model.c -L lib -l:tonewright.lib -o bin/with_dll.exe
$tools-gcc -I include doc/examples/play_model.c lib/libtonewright.a -o with_archive.exe
# As floats, these are small numbers. Text mode would shorten the line ends, and stop at the Ctrl-Z.
printf '%04000d\r\n00\03200000000000' 0 >samples
wine bin/with_dll.exe amp.nam <samples >with_dll
wine with_archive.exe amp.nam <samples | cmp - with_dll
[ "$(wc -c <with_dll)" -eq "$(wc -c <samples)" ] || fail "the example did not play every sample"
cmake -S doc/examples -B examples -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=$tools-gcc -DCMAKE_PREFIX_PATH="$PWD"
cmake --build examples

# Clang stands in for MSVC. For that target the headers must leave out every extension of GCC's, and all of C11 that
# MSVC lacks. <windows.h> comes first in most programs, and takes names such as `small` for itself.
(cd include && printf '#include <%s>\n' tonewright/*.h) >all.c
clang --target=x86_64-pc-windows-msvc -ffreestanding -I include -E -dD all.c |
    awk '/^# [0-9]+ "/ { ours = $3 ~ /tonewright\// } ours' >seen
grep -q tw_engine_process seen || fail "the headers were not read"
! grep -E '__[a-z]+|_Atomic|_Complex|_Generic|\brestrict\b|\bssize_t\b' seen || fail "MSVC lacks that"
for language in "c -std=c11" "c++ -std=c++14"; do
    # shellcheck disable=SC2086 # It is meant to split into words.
    clang --target=x86_64-pc-windows-msvc -ffreestanding -I include -Wall -Wvla -pedantic -Werror -fsyntax-only \
        -x $language all.c
done
$tools-gcc -include windows.h -I include -Wall -Werror -fsyntax-only all.c
