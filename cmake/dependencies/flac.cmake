if(CMAKE_C_BYTE_ORDER STREQUAL BIG_ENDIAN)
    set(system CPU_IS_BIG_ENDIAN)
endif()
# The code for particular processors is left out, and so is editing a file's tags.
tw_recipe(SOURCES src/libFLAC/*.c EXCEPT .*_intrin_.* ogg_.* metadata_iterators HEADERS include INCLUDES src/libFLAC/include
    DEFINES ${system} "PACKAGE_VERSION=\"1.4.2\"" FLAC__HAS_OGG=0 FLAC__NO_ASM NDEBUG ENABLE_64_BIT_WORDS HAVE_BSWAP16
        HAVE_BSWAP32 HAVE_FSEEKO HAVE_INTTYPES_H HAVE_LROUND HAVE_STDINT_H
    PUBLIC_DEFINES FLAC__NO_DLL LICENCE COPYING.Xiph)
if(WIN32)
    target_sources(tonewright_flac PRIVATE "${source}/src/share/win_utf8_io/win_utf8_io.c")
endif()
