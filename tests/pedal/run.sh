#!/bin/sh
# Usage: run.sh BUILD_FOLDER JOBS [FRAMES]. Tests the core and examples/pedal on emulated Cortex-M processors.
# FRAMES is how much of the corpus's input is played, up to 48000. The default outlasts every model's history.
set -eu
# shellcheck source=../../scripts/cortex-m.sh
. scripts/cortex-m.sh

frames=${3:-9600}
corpus=$(sed -n 's/^TONEWRIGHT_CORPUS:PATH=//p' "$build/CMakeCache.txt")
root=$PWD

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Usage: expect_at_most LIMIT WORDS. Checks the number before those words in $printed.
expect_at_most() {
    found=$(echo "$printed" | sed -n "s/.* \([0-9][0-9]*\) $2\$/\1/p")
    [ "${found:-0}" -gt 0 ] || fail "no line ends in \"N $2\": $printed"
    [ "$found" -le "$1" ] || fail "$found $2, above the limit of $1"
    printf ', %s %s' "$found" "$2"
}

# Usage: check_cost CORTEX MODEL INSTRUCTIONS [RAM]. The counts are exact, and the same on every run.
check_cost() {
    printed=$(emulate "$1" "../$1/example/pedal" "$2.namb") || fail "$printed"
    printf '%s on the %s' "$2" "$1"
    expect_at_most "$3" "instructions per sample"
    expect_at_most "${4:-120000}" "bytes of RAM"
    [ "$1" != m7 ] || expect_at_most 64000 "bytes of code"
    expect_at_most 4000 "bytes of stack"
    echo
}

# Usage: reached CORTEX SYMBOLS. Prints what those need from outside the core and the example's amp.
reached() {
    folder=../$1/example
    shift
    # shellcheck disable=SC2046 # Each symbol is a word.
    arm-none-eabi-ld -r --gc-sections $(printf ' --require-defined=%s' "$@") -o reached.o \
        "$folder/CMakeFiles/amp.dir/amp.c.obj" "$folder/tonewright/src/libtonewright-core.a"
    arm-none-eabi-objdump -r reached.o | awk '{ print $3 }' | sort -u
}

check_symbols() {
    doubles='^__aeabi_(c?d|.*2d$)'
    reached m4 tw_plan_create | grep -Eq "$doubles" || fail "the search for double-precision arithmetic finds none"
    playing=$(reached m4 amp_play tw_engine_reset tw_kernels_scalar)
    ! echo "$playing" | grep -E "$doubles" || fail "playing needs double-precision arithmetic"
    ! arm-none-eabi-nm ../m7/example/pedal | grep -E 'malloc|sbrk' || fail "the example has a heap"
    sh "$root/tests/core/symbols.sh" arm-none-eabi-nm ../m7/example/tonewright/src/libtonewright-core.a
}

# Usage: check_file CORTEX MODEL EXPECTED
check_file() {
    ln -sf "$corpus/expected/$3.wav" "expected$share.wav"
    printed=$(emulate "$1" "../$1/check_sound" "$2" input.wav "expected$share.wav" "$frames" \
        "$(most_memory playing "$2")" "$(most_memory loading "$2")") || fail "$3 on the $1: $printed"
    echo "$3 on the $1: $printed"
}

# Usage: check_corpus SHARE CORTEX. Plays every other model, from number 0 or 1, on the M7. If the corpus has
# another encoder's file of it, that plays on CORTEX.
check_corpus() {
    share=$1
    turn=0
    for expected in "$corpus"/expected/*.wav; do
        turn=$((turn + 1))
        [ $((turn % 2)) -eq "$share" ] || continue
        name=$(basename "$expected" .wav)
        case $name in
        *.slim*) quality=${name#*.slim} ;;
        *) quality=1 ;;
        esac
        if printed=$("$tonewright" convert "$corpus/models/${name%%.*}.nam" "corpus$share.namb" --format tone3000 \
            --quality "$quality" --force 2>&1); then
            check_file m7 "corpus$share.namb" "$name"
        else
            echo "$printed" | grep -q "format cannot hold" || fail "$printed"
            echo "$name: TONE3000's format cannot hold it"
        fi
        [ ! -f "$corpus/namb-tone3000/$name.namb" ] || check_file "$2" "$corpus/namb-tone3000/$name.namb" "$name"
    done
}

first_half() {
    check_cost m7 "A2 lite" 3600 110000
    check_cost m7 "A2 lite, weights only" 3600 110000
    check_cost m7 "A1 nano" 3900
    check_cost m7 "A1 feather" 9200
    check_cost m7 "LSTM feather" 5200
    check_cost m4 "A2 lite" 3800 110000
    check_cost m33 "A2 lite" 3600 110000
    check_symbols
    emulate m7 ../m7/check_amp ""
    [ ! -d "$corpus" ] || check_corpus 0 m4
}

second_half() {
    emulate m7 ../m7/check_core "" cases.bin
    [ ! -d "$corpus" ] || check_corpus 1 m33
}

for cortex in m7 m4 m33; do
    cross_build tests/pedal "$build/pedal/$cortex" $cortex -DPLAYING_BYTES=120000 -DLOADING_BYTES=50000
done

# The board's programs take only short and plain names.
cd "$models"
"$build/tests/make_cases" cases.bin
"$tonewright" convert "A2 lite.namb" "A2 lite, weights only.namb" --format pedal-a2 --force 2>/dev/null
[ "$(most_memory playing "A2 lite.namb")" -le 110000 ] || fail "info --memory asks too much for A2 lite"
if [ -d "$corpus" ]; then
    ln -sf "$corpus/input.wav" input.wav
else
    echo "Skipped: there is no corpus at $corpus"
fi

# The emulator uses one core. Each half is a process of its own, so that its first failure ends it.
first_half >first.log 2>&1 &
first=$!
second_half >second.log 2>&1 &
second=$!
status=0
wait $first || status=1
wait $second || status=1
cat first.log second.log
exit $status
