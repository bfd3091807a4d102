#!/bin/sh
# Types into each real shell that is here, with tabs, and sees what the command would be given.
# shellcheck source=common.sh
. "$(dirname "$0")/common.sh"

skip_without script bash
mkdir bin files
# shellcheck disable=SC2016 # It is the stand-in that expands these.
printf '#!/bin/sh\n(IFS="|" && echo "$*") >>../given\n' >bin/tonewright
chmod +x bin/tonewright
: >"files/my amp.nam"
: >files/cabinet.wav
export HOME="$PWD" XDG_CONFIG_HOME="$PWD" XDG_DATA_HOME="$PWD" PATH="$PWD/bin:$PATH" TERM=vt100 SHELL=/bin/sh
export SHARE="$prefix/share"

# Usage: check SHELL_COMMAND SETUP_LINE. A % stands for the tab key.
check() {
    : >given
    tr % '\t' <<END | (cd files && script --quiet --command "$1" ../screen >/dev/null)
$2
tonewright rend% my% --ir cab% --output-mode norm%
tonewright convert --lay% gate% --format=tone%
tonewright voice ble% my% --fr% my% -o cab%
tonewright bench --block cab%
tonewright help ver%
exit
END
    expect "$1" "render|my amp.nam|--ir|cabinet.wav|--output-mode|normalized
convert|--layout|gate-major|--format=tone3000
voice|blend|my amp.nam|--from|my amp.nam|-o|cabinet.wav
bench|--block|cab
help|verify" "$(sed 's/=|/|/; s/--layout=/--layout|/; s/--from=/--from|/' given)"
}

# shellcheck disable=SC2016 # It is the shells that expand these.
{
    check "bash --norc" '. "$SHARE/bash-completion/completions/tonewright"'
    if command -v zsh >/dev/null; then
        check "zsh -f" 'fpath+=("$SHARE/zsh/site-functions"); autoload compinit; compinit -u -D'
    fi
    if command -v fish >/dev/null; then
        check "fish --no-config" 'set fish_complete_path "$SHARE/fish/vendor_completions.d"'
    fi
}
