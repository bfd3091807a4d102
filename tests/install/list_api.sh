#!/bin/sh
# Usage: list_api.sh INCLUDE_FOLDER LIBRARY_FOLDER OUTPUT_FOLDER
# Lists what programs depend on: each library's exported symbols, and what the headers declare.
set -eu
export LC_ALL=C

mkdir -p "$3"
for library in libtonewright libtonewright-bank; do
    nm --dynamic --defined-only "$2/$library.so" | awk '{ print $3 }' | sort >"$3/$library.symbols"
done

# Without comments or layout, a line is a whole macro, enum, struct or function. Members' types and order fix the layout.
cat "$1"/tonewright/*.h | awk '
    { sub(/\/\/.*/, "") }
    /^#ifdef __cplusplus/, /^#endif/ { next }
    { text = text " " $0 }
    sub(/\\$/, "", text) { next }
    text ~ /^ *#/ && text !~ /^ *#define TW_/ || text ~ /^ *#define TW_(VERSION_|API)/ { text = "" }
    text ~ /^ *#/ || text ~ /; *$/ && gsub(/[{]/, "{", text) == gsub(/[}]/, "}", text) {
        $0 = text
        $1 = $1
        print
        text = ""
    }' | sort >"$3/declarations.txt"
