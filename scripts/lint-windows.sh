#!/bin/sh
# Usage: lint-windows.sh BUILD_FOLDER JOBS, from the project's root. Runs clang-tidy on what only Windows compiles.
set -eu

# The macros of <windows.h> paste an l onto numbers, which the two checks would blame on us.
find src apps tests \( -path '*windows*.c' -o -path apps/cli/live/absent.c \) -print0 |
    xargs -0 -n 1 -P "$2" clang-tidy --quiet -p "$1" --checks=-cert-dcl16-c,-readability-uppercase-literal-suffix \
        --extra-arg=-fno-caret-diagnostics --extra-arg=-Wno-unknown-warning-option
