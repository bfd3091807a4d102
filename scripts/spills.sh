#!/bin/sh
# Usage: spills.sh BUILD_FOLDER [TOOL_PREFIX], from the project's root.
# Fails if an inner loop of that build's kernels keeps a vector on the stack, or if the check misses one that must.
set -eu

build=$1
tools=${2:-}
set --

check() {
    "${tools}objdump" --disassemble --no-show-raw-insn "$@" | awk -f scripts/loops.awk | awk -f scripts/spills.awk
}

"${tools}gcc" -O2 -Isrc -Iinclude -c tests/engine/spilling_loop.c -o "$build/spilling_loop.o"
if report=$(check "$build/spilling_loop.o") || [ "${report#*spills at}" = "$report" ]; then
    echo "The check missed the spills of tests/engine/spilling_loop.c." >&2
    exit 1
fi
# The scalar set's tiles are sized for a microcontroller's registers, where "make test-pedal" counts its instructions.
for object in "$build"/src/CMakeFiles/*/engine/kernels/*.o; do
    [ "${object##*/}" = scalar.c.o ] || set -- "$@" "$object"
done
check "$@"
