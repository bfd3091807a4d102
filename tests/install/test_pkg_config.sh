#!/bin/sh
# pkg-config links the shared and the static libraries, without the files of their dependencies.
# shellcheck source=common.sh
. "$(dirname "$0")/common.sh"

only_modules ""
export PKG_CONFIG_PATH="$libdir/pkgconfig"
expect "version" "$(tonewright --version)" "tonewright $(pkg-config --modversion tonewright)"

write_gain half.nam 0.5
"$BUILD/bench/make_bank" voice.nofs 0 1
cp "$SOURCE"/examples/*.c .

# Usage: check MODULE EXAMPLE INPUT OUTPUT. The flags go through eval, as pkg-config escapes the prefix's space.
check() {
    eval "\"\$CC\" $2.c $(pkg-config --cflags --libs "$1") -pthread -o shared"
    expect "$1, shared" "lib$1.so.0" "$(needed shared)"
    LD_LIBRARY_PATH=$libdir ./shared "$3" >printed
    expect_in printed "$4"

    static=$(pkg-config --cflags --libs --static "$1" | sed "s/ -l$1 / -l:lib$1.a /")
    eval "\"\$CC\" $2.c $static -pthread -o static"
    expect "$1, static" "" "$(needed static)"
    ./static "$3" >printed
    expect_in printed "$4"

    eval "\"\$CC\" -shared -fPIC $2.c $static -Wl,--no-undefined -pthread -o plugin.so"
    expect "what a plugin exports of $1" "" "$(exported plugin.so | grep tw_ || true)"
}

check tonewright swap_models half.nam "peak 0.125"
check tonewright-bank list_bank voice.nofs "array pitch: "

eval "\"\$CC\" play_in_fixed_memory.c $(pkg-config --cflags --libs tonewright-core) -o core"
tonewright convert half.nam half.namb --format tone3000
./core half.namb </dev/null
