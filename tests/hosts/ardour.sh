#!/bin/sh
# Usage: ardour.sh BUILD_FOLDER
# Ardour, with no display or sound card, plays the VST3 and saves a project. A second Ardour then opens that.
set -eu

script=$(cd "$(dirname "$0")" && pwd)/ardour.lua
HOME=$1/tests/sandbox/ardour
rm -rf "$HOME"
mkdir -p "$HOME/.vst3/presets/Tonewright/Tonewright"
cd "$HOME"
unset DISPLAY XDG_CACHE_HOME XDG_CONFIG_HOME

echo '{"version": "0.7.0", "architecture": "Linear", "config": {"receptive_field": 1, "bias": false}, "weights": [0.1]}' \
    >quiet.nam
"$1/tonewright" render quiet.nam --save-rig quiet.rig --embed
rm quiet.nam

# Ardour takes a scan for stale unless it is at least a second newer than the binary.
cp -R "$1/Tonewright.vst3" .vst3/
find .vst3 -exec touch -d '1 minute ago' {} +
set -- /usr/lib/ardour[0-9]*
LD_LIBRARY_PATH=$1 "$1/ardour-vst3-scanner" -f "$HOME/.vst3/Tonewright.vst3"

for STEP in save reopen; do
    export STEP
    "$(basename "$1")-lua" "$script" >"$STEP.log" 2>&1 || true
    cat "$STEP.log"
    grep -qx "$STEP: passed" "$STEP.log"
    rm -rf .vst3/presets # The project must hold the model itself.
done
