#!/bin/sh
# Usage: lint-pedal.sh BUILD_FOLDER, from the project's root, after the firmware has been built.
# Runs clang-tidy on what only a Cortex-M compiles.
set -eu

c_library=$(echo '#include <picolibc.h>' | arm-none-eabi-gcc --specs=picolibc.specs -E -M - | grep -o '[^ ]*/picolibc\.h')
for file in examples/pedal/*.c tests/pedal/check_*.c; do
    clang-tidy --quiet "$file" -- --target=arm-none-eabi -mcpu=cortex-m7 -std=c11 -fno-caret-diagnostics \
        -isystem "${c_library%/*}" -isystem "$1/pedal/models" -Iinclude -Itests -Iexamples/pedal \
        -DPLAYING_BYTES=110000 -DLOADING_BYTES=40000
done
