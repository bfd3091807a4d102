#!/bin/sh
# Usage: processors.sh BUILD_FOLDER JOBS [CMAKE_FLAGS], from the project's root, on Debian for x86-64.
# Runs the engine's tests on an emulated x86-64 without AVX and on an emulated aarch64, for which it builds everything.
set -eu

native=$1
cross=$1-aarch64
jobs=$2
shift 2
tests="test_kernel_registry test_kernels test_stock_shapes test_convolver test_realtime test_random_models test_corpus"

build() {
    folder=$1
    shift
    cmake -S . -B "$folder" -DTONEWRIGHT_TESTS=ON "$@"
    MAKEFLAGS=--no-print-directory cmake --build "$folder" --parallel "$jobs"
}

# Emulation is slow, so the longest tests play less.
run() {
    folder=$1
    shift
    for test in $tests; do
        echo "$1: $test"
        case $test in
        test_random_models) "$@" "$folder/tests/$test" 0.04 ;;
        test_convolver) "$@" "$folder/tests/$test" 20000 ;;
        test_realtime) "$@" "$folder/tests/$test" "denormals*" ;;
        test_corpus) "$@" "$folder/tests/$test" 600 || [ $? -eq 77 ] ;;
        *) "$@" "$folder/tests/$test" ;;
        esac
    done
}

mkdir -p "$cross"
ARM64_ROOT=$(cd "$cross" && pwd)/root
export ARM64_ROOT
sh scripts/arm64-root.sh "$ARM64_ROOT"
build "$native" "$@"
build "$cross" --no-warn-unused-cli -DCMAKE_TOOLCHAIN_FILE=cmake/aarch64.cmake "$@"

sh scripts/spills.sh "$native"
sh scripts/spills.sh "$cross" aarch64-linux-gnu-

run "$native" qemu-x86_64 -cpu Nehalem >"$native/nehalem.log" 2>&1 &
nehalem=$!
run "$cross" qemu-aarch64 -L "$ARM64_ROOT" >"$cross/aarch64.log" 2>&1 &
aarch64=$!
status=0
wait $nehalem || status=1
wait $aarch64 || status=1
cat "$native/nehalem.log" "$cross/aarch64.log"
exit $status
