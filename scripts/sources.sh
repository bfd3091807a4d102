#!/bin/sh
# Usage: sources.sh PATTERN COMMAND..., from the project's root.
# Runs the command on the project's files that match, in any folder but hidden ones and build folders.
set -eu

pattern=$1
shift
find . -type d \( -name '.?*' -o -path './build*' -o -exec test -e {}/CMakeCache.txt \; \) -prune \
    -o -name "$pattern" -exec "$@" {} +
