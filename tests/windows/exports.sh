#!/bin/sh
# Usage: exports.sh DLL
# Prints the names that it exports, in order.
x86_64-w64-mingw32-objdump --private-headers "$1" | sed -n '/Name Pointer\] Table/,/^$/s/^\t\[ *[0-9]*\] //p'
