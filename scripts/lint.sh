#!/bin/sh
# Usage: lint.sh BUILD_FOLDER JOBS, from the project's root. The folder holds compile_commands.json.
set -eu

echo "clang-format"
sh scripts/sources.sh '*.[ch]' clang-format --dry-run --Werror

echo "shellcheck"
sh scripts/sources.sh '*.sh' shellcheck --external-sources --source-path=SCRIPTDIR .ci/run

echo "eslint"
node_modules/.bin/eslint

echo "tsc"
node_modules/.bin/tsc --project tsconfig.json
node_modules/.bin/tsc --project tests/web

echo "includes"
sh scripts/includes.sh

# One file for each run: given several, the analyzer carries state from one to the next and misreads va_list.
echo "clang-tidy"
sed -n 's/^ *"file": "\(.*\)",*$/\1/p' "$1/compile_commands.json" | sort -u | tr '\n' '\0' |
    xargs -0 -n 1 -P "$2" clang-tidy --quiet -p "$1" --extra-arg=-fno-caret-diagnostics

# Only the WebAssembly build has these. All that ties them to it is their attributes.
for file in apps/web/module/*.c src/os/no_files.c; do
    clang-tidy --quiet "$file" -- -std=c11 -Iinclude -Isrc -Iapps -Wno-unknown-attributes -fno-caret-diagnostics
done
