set(codecs flac libogg libvorbis opus mpg123 lame)
foreach(codec ${codecs})
    tw_build_dependency(${codec})
endforeach()
list(TRANSFORM codecs PREPEND tonewright_)

if(CMAKE_C_BYTE_ORDER STREQUAL BIG_ENDIAN)
    set(system CPU_IS_BIG_ENDIAN CPU_IS_LITTLE_ENDIAN=0)
else()
    set(system CPU_IS_BIG_ENDIAN=0 CPU_IS_LITTLE_ENDIAN)
endif()
if(WIN32)
    list(APPEND system OS_IS_WIN32 "S_ISSOCK(mode)=0")
else()
    list(APPEND system OS_IS_WIN32=0 HAVE_DECL_S_IRGRP HAVE_FSYNC HAVE_GMTIME_R HAVE_LOCALTIME_R)
endif()

# Its code for Windows' own handles misreads pipes, sets no errno and leaves descriptors open, so that stays off.
tw_recipe(SOURCES src/*.c src/ALAC/*.c src/G72x/*.c src/GSM610/*.c EXCEPT test_.* g72x_test new windows
    HEADERS include INCLUDES src USES ${codecs} LICENCE COPYING src/ALAC/LICENSE src/GSM610/COPYRIGHT LGPL
    DEFINES ${system} USE_WINDOWS_API=0 "PACKAGE_NAME=\"libsndfile\"" "PACKAGE_VERSION=\"1.2.0\"" COMPILER_IS_GCC
        CPU_CLIPS_NEGATIVE=0 CPU_CLIPS_POSITIVE=0 ENABLE_EXPERIMENTAL_CODE=0 HAVE_EXTERNAL_XIPH_LIBS HAVE_MPEG
        HAVE_GETTIMEOFDAY HAVE_GMTIME HAVE_IMMINTRIN_H HAVE_INTTYPES_H HAVE_LRINT HAVE_LRINTF HAVE_SSIZE_T HAVE_STDBOOL_H
        HAVE_STDINT_H HAVE_SYS_TIME_H HAVE_SYS_TYPES_H HAVE_UNISTD_H SIZEOF_INT64_T=8 SIZEOF_OFF_T=8
        SIZEOF_LONG=__SIZEOF_LONG__ SIZEOF_WCHAR_T=__SIZEOF_WCHAR_T__
    LIGHTLY_OPTIMISED)
