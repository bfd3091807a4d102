#!/bin/sh
# The examples build against the installed tree, with no other development files, and give the right results.
# shellcheck source=common.sh
. "$(dirname "$0")/common.sh"

only_modules ""
cmake -S "$prefix/share/doc/tonewright/examples" -B . -DCMAKE_PREFIX_PATH="$prefix"
cmake --build .
expect "play_model loads" libtonewright.so.0 "$(needed play_model)"
expect "list_bank loads" libtonewright-bank.so.0 "$(needed list_bank)"

tonewright demo demo.wav --save-amp amp.nam --save-dry dry.wav
tonewright render amp.nam dry.wav rendered.wav
data=$(grep -abo data dry.wav | sed 's/:.*//;q')
tail -c +$((data + 9)) dry.wav >dry.f32
./play_model amp.nam <dry.f32 >played.f32
expect "bytes played" "$(wc -c <dry.f32)" "$(wc -c <played.f32)"
tail -c "$(wc -c <dry.f32)" rendered.wav | cmp - played.f32
! ./play_model dry.wav </dev/null 2>errors || fail "a recording was played as a model"
expect_in errors "dry.wav: "

tonewright convert amp.nam amp.namb --format tone3000
./play_in_fixed_memory amp.namb <dry.f32 2>errors | cmp - played.f32
expect_in errors "The model needs "
expect "play_in_fixed_memory loads" "" "$(needed play_in_fixed_memory)"

write_gain half.nam 0.5
write_gain triple.nam 3
! ./swap_models half.nam absent.nam triple.nam >peaks 2>errors || fail "a missing model went unnoticed"
expect "peaks" "peak 0.125 after half.nam
peak 0.125 after absent.nam
peak 0.750 after triple.nam" "$(cat peaks)"
expect_in errors "absent.nam: "

"$BUILD/bench/make_bank" voice.nofs 0 1
./list_bank voice.nofs >listing
for line in ".name = Test Voice" "section 2, timbre: " "array timing: 128 floats" "array Soft: 32 floats"; do
    expect_in listing "$line"
done
! ./list_bank amp.nam 2>errors || fail "a model was listed as a bank"
expect_in errors "amp.nam: "
