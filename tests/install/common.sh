# shellcheck shell=sh
# What the tests of the installation share. CTest sets SOURCE, BUILD, LIBDIR (under the prefix) and CC.
# Each starts in an empty folder of its own.
set -eu
unset DESTDIR MAKEFLAGS
export LC_ALL=C

here=$SOURCE/tests/install
sandbox=$BUILD/tests/sandbox/install
prefix="$sandbox/moved prefix"
libdir=$prefix/${LIBDIR:?}
export here libdir PATH="$prefix/bin:$PATH"

folder=$sandbox/$(basename "$0" .sh)
rm -rf "$folder"
mkdir -p "$folder"
cd "$folder"

fail() {
    printf 'Failed: %s\n' "$*" >&2
    exit 1
}

skip_without() {
    for program in "$@"; do
        command -v "$program" >/dev/null || { echo "Skipped: it needs $program." && exit 77; }
    done
}

# Usage: expect WHAT EXPECTED ACTUAL
expect() {
    [ "$2" = "$3" ] || fail "$1: expected \"$2\", got \"$3\""
}

# Usage: expect_in FILE TEXT
expect_in() {
    grep -qF -e "$2" "$1" || fail "\"$2\" is not in $1: $(head -n 40 "$1")"
}

# Usage: keeping_manifest COMMAND...
# Installing replaces the build's list of installed files, which its owner may need for a real installation.
keeping_manifest() {
    manifest=$BUILD/install_manifest.txt
    [ ! -e "$manifest" ] || mv "$manifest" kept_manifest.txt
    status=0
    "$@" || status=$?
    rm -f "$manifest"
    [ ! -e kept_manifest.txt ] || mv kept_manifest.txt "$manifest"
    return $status
}

# Usage: only_modules "MODULE..."
# From here on, pkg-config knows these and no others.
only_modules() {
    rm -rf modules
    mkdir modules
    for module in $1; do
        place=$(unset PKG_CONFIG_LIBDIR && PKG_CONFIG_PATH=$usual_path pkg-config --variable=pcfiledir "$module")
        ln -s "$place/$module.pc" modules
    done
    export PKG_CONFIG_LIBDIR="$PWD/modules" PKG_CONFIG_PATH=""
}
usual_path=${PKG_CONFIG_PATH:-}

# Usage: write_gain FILE GAIN
write_gain() {
    echo '{"version": "0.5.4", "architecture": "Linear", "config": {"receptive_field": 1, "bias": false},' \
        "\"sample_rate\": 48000, \"weights\": [$2]}" >"$1"
}

# Usage: needed BINARY
# Prints the libraries of ours that it loads.
needed() {
    objdump -p "$1" | awk '$1 == "NEEDED" && $2 ~ /tonewright/ { print $2 }' | xargs
}

# Usage: exported BINARY
exported() {
    nm --dynamic --defined-only "$1" | awk '{ print $3 }' | sort
}

# Usage: expect_plugins FOLDER
# Each plugin that was built is where hosts look for it, under this prefix.
expect_plugins() {
    for plugin in lv2/tonewright.lv2 clap/tonewright.clap vst3/Tonewright.vst3; do
        if grep -q "^TONEWRIGHT_.*_DIR:STRING=lib/${plugin%/*}$" "$BUILD/CMakeCache.txt"; then
            expect "the files of $plugin" "$(cd "$BUILD" && find "${plugin#*/}" -type f | sort)" \
                "$(cd "$1/lib/${plugin%/*}" && find "${plugin#*/}" -type f | sort)"
        fi
    done
}
