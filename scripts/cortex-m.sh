# shellcheck shell=sh
# Building for a Cortex-M and emulating it, for pedal.sh and tests/pedal/run.sh. They run in the project's root, and
# their first two arguments are a folder that has the command and make_models built, and the number of jobs.

build=$(cd "$1" && pwd)
jobs=$2
tonewright=$build/tonewright
models=$build/pedal/models

mkdir -p "$models"
(cd "$models" && "$build/tests/make_models")
# An unchanged header needs no compiling.
"$tonewright" convert "$models/A1 nano.namb" - --array factory_namb >"$models/factory.new"
cmp -s "$models/factory.new" "$models/factory.h" || mv "$models/factory.new" "$models/factory.h"

# Usage: cross_build SOURCE_FOLDER BUILD_FOLDER CORTEX [CMAKE_FLAGS]
cross_build() (
    source=$1 folder=$2 cortex=$3
    shift 3
    cmake -S "$source" -B "$folder" --toolchain "$PWD/cmake/cortex-m.cmake" -DCORTEX="$cortex" \
        -DCMAKE_BUILD_TYPE=MinSizeRel -DFACTORY_MODEL_FOLDER="$models" --no-warn-unused-cli "$@" >/dev/null
    MAKEFLAGS=--no-print-directory cmake --build "$folder" --parallel "$jobs" >/dev/null
)

# Usage: emulate CORTEX PROGRAM SLOT_FILE [ARGUMENTS]. An argument may have no space or comma.
emulate() (
    case $1 in
    m4) board=mps2-an386 slot=0x20000000 ;;
    m7) board=mps2-an500 slot=0x20000000 ;;
    m33) board=mps2-an505 slot=0x38000000 ;;
    esac
    program=$2
    file=$(printf %s "$3" | sed 's/,/,,/g')
    shift 3
    arguments=
    for argument; do
        arguments=$arguments,arg=$argument
    done
    # One instruction takes one nanosecond of the board's time, and sleeping takes none of ours.
    qemu-system-arm -machine "$board" -icount shift=0,sleep=off -display none -monitor none -serial none \
        -chardev stdio,id=console -semihosting-config "enable=on,chardev=console$arguments" -kernel "$program" \
        ${file:+-device "loader,file=$file,addr=$slot,force-raw=on"} </dev/null
)

# Usage: most_memory playing|loading FILES. The most that "info --memory" gives for any of them.
most_memory() (
    key=$1
    shift
    "$tonewright" info --memory --json "$@" 2>/dev/null | sed -n "s/^ *\"$key\": *\([0-9]*\).*/\1/p" | sort -n | tail -n 1
)
