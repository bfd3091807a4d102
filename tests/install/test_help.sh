#!/bin/sh
# The man page and the completions have each command and option of --help, and offer only what is accepted.
# shellcheck source=common.sh
. "$(dirname "$0")/common.sh"

sed 's/\\-/-/g' "$prefix/share/man/man1/tonewright.1" >page
fish=$prefix/share/fish/vendor_completions.d/tonewright.fish

commands=$(tonewright --help | sed -n 's/^  tonewright \([a-z]*\) .*/\1/p')
expect "commands" "$commands" "$(sed -n 's/^\.SS //p' page)"

for command in $commands; do
    sed -n "/^\.SS $command/,/^\.S[SH]/p" page >section
    # The three shells' files come from one table, and fish's is the easiest to read back.
    sed -n "s/.*_runs $command' -l \([^ ]*\) .*/--\1/p" "$fish" | grep -v -e --help | sort >offered
    tonewright "$command" --help | grep -oe '--[a-z][-a-z0-9]*' | sort -u >mentioned
    expect "options of $command" "$(cat mentioned)" "$(cat offered)"
    while read -r option; do
        expect_in section "$option"
    done <mentioned
done

# Arguments are read in order, so the unknown option is the complaint only if all before it was accepted.
sed -n "s/.*_runs \([a-z]*\)' -l \([^ ]*\) -x -a '\([^']*\)'.*/\1 \2 \3/p" "$fish" >choices
expect_in choices "convert layout original gate-major interleaved4 auto"
expect_in choices "render oversample 1 2 4"
expect_in choices "bench kernels auto "
expect_in page "with this threshold, from -100 to 0 (default: -80)"
expect_in page "raw, normalized, calibrated or matched (default: raw)"
while read -r command option values; do
    for value in $values; do
        tonewright "$command" "--$option" "$value" --unheard-of 2>errors || true
        expect_in errors --unheard-of
    done
done <choices

if command -v groff >/dev/null; then
    expect "groff's warnings" "" "$(groff -man -ww -z "$prefix/share/man/man1/tonewright.1" 2>&1)"
fi
