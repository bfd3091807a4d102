set(PACKAGE_VERSION 1.31.2)
set(API_VERSION 47)
set(INCLUDE_STDLIB_H "#include <stdlib.h>")
set(INCLUDE_SYS_TYPE_H "#include <sys/types.h>")
set(BUILD_NO_LARGENAME 1)
configure_file("${source}/src/libmpg123/mpg123.h.in" "${generated}/mpg123.h" @ONLY)

set(files dct64 equalizer feature format frame icy icy2utf8 id3 index layer1 layer2 layer3 libmpg123 ntom optimize parse
    readers stringbuf synth synth_8bit synth_real synth_s32 tabinit)
list(TRANSFORM files REPLACE ".+" "src/libmpg123/\\0.c")
set(standard INTTYPES_H LIMITS_H SIGNAL_H STDINT_H STDIO_H STDLIB_H STRERROR STRINGS_H STRING_H SYS_STAT_H SYS_TYPES_H UNISTD_H
    DIRENT_H)
list(TRANSFORM standard PREPEND HAVE_)
tw_recipe(SOURCES ${files} src/compat/compat.c src/compat/compat_str.c HEADERS src/libmpg123 INCLUDES src src/compat
    DEFINES ${standard} OPT_GENERIC REAL_IS_FLOAT IEEE_FLOAT ACCURATE_ROUNDING FRAME_INDEX INDEX_SIZE=1000 GAPLESS
        USE_NEW_HUFFTABLE NO_CATCHSIGNAL SIZEOF_OFF_T=8 SIZEOF_LONG=__SIZEOF_LONG__
    LICENCE COPYING LGPL
    LIGHTLY_OPTIMISED)
