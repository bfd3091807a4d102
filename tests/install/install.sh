#!/bin/sh
# Installs for the other tests, in the hardest way: to a prefix with a space that is given late, staged, and moved.
# shellcheck source=common.sh
. "$(dirname "$0")/common.sh"

rm -rf "$prefix"
keeping_manifest env DESTDIR="$PWD/stage" cmake --install "$BUILD" --prefix "$PWD/first prefix" >log
[ ! -e "first prefix" ] || fail "DESTDIR was ignored"
mv "stage$PWD/first prefix" "$prefix"

for file in bin/tonewright share/man/man1/tonewright.1 share/doc/tonewright/LICENSE \
    share/doc/tonewright/docs/commands.md share/doc/tonewright/examples/play_model.c; do
    [ -s "$prefix/$file" ] || fail "$file was not installed"
done
for library in libtonewright libtonewright-bank; do
    expect "soname" $library.so.0 "$(objdump -p "$libdir/$library.so" | awk '$1 == "SONAME" { print $2 }')"
done
expect "text files that name a folder of the build" "" \
    "$(grep -rlIF -e "$SOURCE/include" -e "$BUILD/" "$prefix" || true)"

tonewright demo demo.wav
"$BUILD/tonewright" demo built.wav
expect "the demo's sound" "$(tail -c 400000 built.wav | cksum)" "$(tail -c 400000 demo.wav | cksum)"

expect_plugins "$prefix"
if grep -q "^TONEWRIGHT_LV2_DIR:STRING=lib/lv2$" "$BUILD/CMakeCache.txt" && command -v lv2ls >/dev/null; then
    expect "plugins" "urn:tonewright:mono urn:tonewright:stereo" "$(LV2_PATH="$prefix/lib/lv2" lv2ls | xargs)"
fi
