#!/bin/sh
# Usage: sources.sh PATTERN COMMAND..., from the project's root.
# Runs the command on the project's files that match, in any folder but hidden ones, build folders and npm's.
set -eu

pattern=$1
shift
find . -type d \( -name '.?*' -o -path './build*' -o -name node_modules -o -exec test -e {}/CMakeCache.txt \; \) -prune \
    -o -name "$pattern" -exec "$@" {} +
