#!/bin/sh
# Usage: lint.sh BUILD_FOLDER JOBS, from the project's root. The folder holds compile_commands.json.
set -eu

echo "clang-format"
sh scripts/sources.sh '*.[ch]' clang-format --dry-run --Werror

echo "shellcheck"
sh scripts/sources.sh '*.sh' shellcheck --external-sources --source-path=SCRIPTDIR .ci/run

# Only Debian's own Node.js looks for Debian's modules by itself, and the default format needs an optional one.
echo "eslint"
NODE_PATH=/usr/share/nodejs eslint --format unix apps/cli/report/assets

echo "tsc"
tsc --project apps/cli/report/assets

echo "includes"
sh scripts/includes.sh

# One file for each run: given several, the analyzer carries state from one to the next and misreads va_list.
echo "clang-tidy"
sed -n 's/^ *"file": "\(.*\)",*$/\1/p' "$1/compile_commands.json" | sort -u | tr '\n' '\0' |
    xargs -0 -n 1 -P "$2" clang-tidy --quiet -p "$1" --extra-arg=-fno-caret-diagnostics
