#!/bin/sh
# Usage: symbols.sh NM ARCHIVE. The core calls nothing but libm, mem*, str* and snprintf, and has no mutable globals.
set -eu

c_library='mem(chr|cmp|cpy|move|set)|bcmp|str(chr|cmp|len|ncmp)|v?snprintf'
libm='(ceil|exp|fabs|floor|fma|fmax|fmin|nextafter|sqrt|tanh)f?'
# What a compiler adds by itself: stack and overflow checks, position-independent code, wide division, and its tests of
# the processor.
compiler='__stack_chk_.*|__.*_chk|_GLOBAL_OFFSET_TABLE_|__aeabi_.*|__u?(div|mod|divmod)di[34]|__cpu_(model|indicator_init)'

symbols=$("$1" "$2")
echo "$symbols" | grep -q ' T tw_engine_process$'
foreign=$(echo "$symbols" | awk '
    NF == 2 { wanted[$2] }
    NF == 3 { defined[$3] }
    NF == 3 && $2 ~ /^[BbCc]$/ { print "a mutable global: " $3 }
    END { for (name in wanted) if (!(name in defined)) print name }' |
    grep -Evx "$c_library|$libm|$compiler" || true)
if [ -n "$foreign" ]; then
    printf 'The core must not need these:\n%s\n' "$foreign" >&2
    exit 1
fi
