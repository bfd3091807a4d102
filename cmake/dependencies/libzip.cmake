set(libzip_VERSION 1.7.3)
set(libzip_VERSION_MAJOR 1)
set(libzip_VERSION_MINOR 7)
set(libzip_VERSION_PATCH 3)
set(ZIP_STATIC ON)
set(ZIP_NULLABLE_DEFINES "#ifndef __clang__\n#define _Nullable\n#define _Nonnull\n#endif")
set(LIBZIP_TYPES_INCLUDE "#include <inttypes.h>")
foreach(bits 8 16 32 64)
    set(ZIP_INT${bits}_T int${bits}_t)
    set(ZIP_UINT${bits}_T uint${bits}_t)
endforeach()
configure_file("${source}/cmake-zipconf.h.in" "${generated}/zipconf.h")

# The text of each error is the comment on its code, after a letter for the kind of detail that goes with it.
file(STRINGS "${source}/lib/zip.h" errors REGEX "^#define ZIP_ER_")
list(TRANSFORM errors REPLACE "^.*/\\* ([NSZ]) (.*) \\*/$" "\"\\2\"" OUTPUT_VARIABLE texts)
list(TRANSFORM errors REPLACE "^.*/\\* ([NSZ]) (.*) \\*/$" "\\1" OUTPUT_VARIABLE kinds)
list(LENGTH errors count)
list(JOIN texts ", " texts)
list(JOIN kinds ", " kinds)
file(CONFIGURE OUTPUT "${folder}/errors.c" @ONLY CONTENT [[
#include "zipint.h"
enum { N = ZIP_ET_NONE, S = ZIP_ET_SYS, Z = ZIP_ET_ZLIB };
const char *const _zip_err_str[] = {@texts@};
const int _zip_err_type[] = {@kinds@};
const int _zip_nerr_str = @count@;
]])

if(WIN32)
    set(other_system zip_random_unix zip_source_file_stdio_named zip_mkstempm)
else()
    set(other_system .*win32.*)
    set(system HAVE_LOCALTIME_R)
endif()
tw_recipe(SOURCES lib/*.c HEADERS lib USES PkgConfig::TONEWRIGHT_Zlib LICENCE LICENSE
    EXCEPT "zip_algorithm_(bzip2|xz)" zip_crypto_.* .*winzip.* zip_random_uwp ${other_system}
    DEFINES ${system} HAVE_FSEEKO HAVE_FTELLO HAVE_STDBOOL_H HAVE_STRCASECMP HAVE_STRINGS_H HAVE_UNISTD_H SIZEOF_OFF_T=8
        SIZEOF_SIZE_T=__SIZEOF_SIZE_T__
    LIGHTLY_OPTIMISED)
target_sources(tonewright_libzip PRIVATE "${folder}/errors.c")
