#!/bin/sh
# The public API is the one that is checked in.
# shellcheck source=common.sh
. "$(dirname "$0")/common.sh"

sh "$here/list_api.sh" "$prefix/include" "$libdir" api
diff -ru "$here/api" api || fail 'the API has changed. If it only grew, record that with "make api".'

expect "exported symbols, against the headers' functions" \
    "$(sed -n 's/^TW_API [^(]*[ *]\(tw_[a-z0-9_]*\)(.*/\1/p' api/declarations.txt | sort)" "$(sort api/*.symbols)"

# Even a static library's private symbols meet those of the program that links it.
expect "symbols without our prefix" "" \
    "$(nm --extern-only --defined-only "$libdir"/*.a | awk 'NF == 3 && $3 !~ /^(tw_|__)/')"
