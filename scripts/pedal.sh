#!/bin/sh
# Usage: pedal.sh BUILD_FOLDER JOBS [MODEL [QUALITY]]. Runs examples/pedal on an emulated Cortex-M7.
set -eu
# shellcheck source=cortex-m.sh
. "$(dirname "$0")/cortex-m.sh"

model=${3:-$models/A2 lite.namb}
slot=$build/pedal/slot.namb
rm -f "$slot"
# What is in a pedal's format already goes into flash as it is, and so does what cannot be read, for the firmware to refuse.
if "$tonewright" info --json -- "$model" | grep -Eq '^    "format": *"(nam|namb|namb-v1)"'; then
    sizes=$("$tonewright" info --json -- "$model" 2>/dev/null | grep -c '"multiply_adds"')
    [ "$sizes" -gt 1 ] && quality=--quality=${4:-0} || quality=
    "$tonewright" convert --format tone3000 ${quality:+"$quality"} -- "$model" "$slot"
else
    cat -- "$model" >"$slot"
fi

# The buffers are no larger than the command says they must be.
cross_build examples/pedal "$build/pedal/example" m7 \
    -DPLAYING_BYTES="$(most_memory playing "$slot" "$models/A1 nano.namb")" \
    -DLOADING_BYTES="$(most_memory loading "$slot" "$models/A1 nano.namb")"
emulate m7 "$build/pedal/example/pedal" "$slot"
