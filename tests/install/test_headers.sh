#!/bin/sh
# Each header compiles alone and twice, as C and as C++, and so does the use of its _INIT macros.
# shellcheck source=common.sh
. "$(dirname "$0")/common.sh"

skip_without "${CXX:=c++}"
warnings="-Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wcast-qual -Wundef -Werror"

for header in "$SOURCE"/include/tonewright/*.h; do
    name=$(basename "$header" .h)
    {
        printf '#include <tonewright/%s.h>\n' "$name" "$name"
        grep -o '^#define TW_[A-Z_]*_INIT' "$header" | while read -r _ macro; do
            echo "$(echo "${macro%_INIT}" | tr '[:upper:]' '[:lower:]') a_$macro = $macro;"
        done
    } >"$name.c"
done
expect_in model.c "tw_load_options a_"

# shellcheck disable=SC2086 # The list is meant to split into words.
{
    "$CC" -std=c11 $warnings -Wstrict-prototypes -fsyntax-only -I"$prefix/include" ./*.c
    "$CXX" -std=c++11 $warnings -Wold-style-cast -fsyntax-only -I"$prefix/include" -x c++ ./*.c
    "$CXX" -std=c++20 $warnings -Wold-style-cast -fsyntax-only -I"$prefix/include" -x c++ ./*.c
}

# C++ finds every function, which it would not if one lacked extern "C".
{
    (cd "$prefix/include" && printf '#include <%s>\n' tonewright/*.h)
    sed 's/.*/auto *use_& = \&&;/' "$here"/api/*.symbols
    echo 'int main() {}'
} >all.cpp
"$CXX" -I"$prefix/include" all.cpp -L"$libdir" -ltonewright -ltonewright-bank -o all
