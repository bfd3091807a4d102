#!/bin/sh
# Another project takes the amp library alone, where only that library's dependencies exist.
# shellcheck source=common.sh
. "$(dirname "$0")/common.sh"

skip_without "${CXX:=c++}"
only_modules "json-c zlib kissfft-float speexdsp"
cmake -S "$here/fetched" -B build -G "Unix Makefiles"
cmake --build build --parallel 2
cmake --install build --prefix "$PWD/installed"

write_gain half.nam 0.5
expect "the sample" 0.125 "$(installed/bin/program half.nam)"
expect "files installed" installed/bin/program "$(find installed ! -type d)"
expect "libraries built" libtonewright.a "$(find build -name 'libtonewright*' -exec basename {} \;)"
expect "files that the parent did not ask for" "" "$(find build -name compile_commands.json -o -name 'CPack*')"
expect "what the plugin exports" "" "$(exported build/libplugin.so | grep tw_ || true)"
expect "the parent's flags" "" "$(sed -n 's/^CXX_\(FLAGS\|DEFINES\) = *//p' build/CMakeFiles/program.dir/flags.make)"
