#!/bin/sh
# Usage: wine.sh BUILD_FOLDER COMMAND [ARGUMENTS]
# Runs a command that uses Wine. Wine gets a prefix in the build folder, a screen of its own and no network, and is
# stopped afterwards.
set -eu

if [ -z "${TONEWRIGHT_WINE_IS_APART:-}" ]; then
    export TONEWRIGHT_WINE_IS_APART=1
    # Debian's Wine does not reserve the fixed addresses that Windows uses. A heap at a random address covers one of them
    # once in some 7,000 starts, and Wine then ends with status 1 before the program runs.
    exec setarch --addr-no-randomize unshare --map-current-user --net \
        xvfb-run --auto-servernum "--server-args=-screen 0 2048x1280x24" sh "$0" "$@"
fi

WINEPREFIX=$(cd "$1" && pwd)/wine
shift
# Wine would offer to download .NET and a browser, add to the desktop's menus, and wait in a debugger after a crash.
export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d" LC_ALL=C.UTF-8

trap 'wineserver --kill; wineserver --wait' EXIT
trap 'exit 130' INT TERM
mkdir -p "$WINEPREFIX"
wineserver --persistent
wineboot >"$WINEPREFIX/boot.log" 2>&1
"$@"
