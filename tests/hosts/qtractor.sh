#!/bin/sh
# Usage: qtractor.sh BUILD_FOLDER
# Qtractor's scanner lists each CLAP with its audio ports, its MIDI input, its parameters and its window.
set -eu

scanner=$(find /usr/lib -name qtractor_plugin_scan | head -n 1)
listed=$(echo "CLAP:$1/tonewright.clap" | env -u DISPLAY "$scanner")
echo "$listed"
parameters=$(wc -l <"$(dirname "$0")/fixed/parameters.txt")
for plugin in "Tonewright|1:1" "Tonewright Stereo|2:2" "Tonewright Mono to Stereo|1:2"; do
    echo "$listed" | grep -q "^CLAP|$plugin|1:0|$parameters:0|GUI," || {
        echo "It does not list $plugin as it should." >&2
        exit 1
    }
done
