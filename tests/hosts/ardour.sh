#!/bin/sh
# Usage: ardour.sh BUILD_FOLDER
# Ardour, with no display or sound card, plays the VST3 and the LV2 and saves a project. A second Ardour then opens that.
set -eu

script=$(cd "$(dirname "$0")" && pwd)/ardour.lua
HOME=$1/tests/sandbox/ardour
rm -rf "$HOME"
mkdir -p "$HOME/.vst3/presets/Tonewright/Tonewright" "$HOME/.lv2/preset.lv2"
cd "$HOME"
unset DISPLAY XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME
# Should Ardour look for a JACK server, it must not find the user's.
export LV2_PATH="$HOME/.lv2" JACK_DEFAULT_SERVER="tonewright-none-$$" JACK_NO_START_SERVER=1
cmake --install "$1" --component home --prefix "$HOME" >install.log

# The model turns the sound down by 20 dB.
echo '{"version": "0.7.0", "architecture": "Linear", "config": {"receptive_field": 1, "bias": false}, "weights": [0.1]}' \
    >quiet.nam
"$1/tonewright" render quiet.nam --set midi.20=output_gain --save-rig quiet.rig --embed
newer='{"tonewright_rig": 999, "files": {}}'
echo "$newer" >newer.rig
cat >.lv2/preset.lv2/manifest.ttl <<EOT
<urn:quiet> a <http://lv2plug.in/ns/ext/presets#Preset> ;
    <http://lv2plug.in/ns/lv2core#appliesTo> <urn:tonewright:mono> ;
    <http://www.w3.org/2000/01/rdf-schema#label> "quiet" ;
    <http://lv2plug.in/ns/ext/state#state> [ <urn:tonewright:model> <../../quiet.rig> ] .
EOT

# Ardour takes a scan for stale unless it is at least a second newer than the binary.
find .vst3 -exec touch -d '1 minute ago' {} +
set -- /usr/lib/ardour[0-9]*
LD_LIBRARY_PATH=$1 "$1/ardour-vst3-scanner" -f "$HOME/.vst3/Tonewright.vst3"

for STEP in save reopen; do
    export STEP
    timeout 90 "$(basename "$1")-lua" "$script" >"$STEP.log" 2>&1 || true
    cat "$STEP.log"
    grep -qx "$STEP: passed" "$STEP.log"
    rm -rf .vst3/presets .lv2/preset.lv2 quiet.* # The project must hold the model itself.
done

sed -n 's|.*<chunk>\(.*\)</chunk>.*|\1|p' project/project.ardour | base64 -d | grep -aqF "$newer" || {
    echo "The project has lost the state that the plugin refused." >&2
    exit 1
}
