set(JSON_C_HAVE_INTTYPES_H 1)
set(JSON_H_JSON_POINTER "#include \"json_pointer.h\"")
configure_file("${source}/cmake/json_config.h.in" "${generated}/json_config.h")
configure_file("${source}/json.h.cmakein" "${generated}/json.h" @ONLY)

# Numbers must be read with a point in any locale.
if(WIN32)
    # json-c would change the locale of every thread meanwhile. It owns the text, and has checked that it is a number.
    set(own_strtod [[
#include <locale.h>
#include <stdlib.h>
#include <string.h>
static inline double strtod_with_point(const char *text, char **end)
{
    char none, *point = strchr(text, '.') != NULL ? strchr(text, '.') : &none;
    *point = *localeconv()->decimal_point;
    // MinGW's rounds exactly, but its time grows with the square of the length. No double needs so many digits.
    const double number = strlen(text) <= 1100 ? strtod(text, end) : _strtod_l(text, end, NULL);
    *point = '.';
    return number;
}
#define strtod strtod_with_point
]])
    set(system HAVE_VASPRINTF)
elseif(APPLE)
    set(system HAVE_VASPRINTF HAVE_USELOCALE HAVE_XLOCALE_H HAVE_ARC4RANDOM)
else()
    set(system HAVE_VASPRINTF HAVE_USELOCALE)
endif()

set(standard FCNTL_H INTTYPES_H LIMITS_H LOCALE_H STDARG_H STDINT_H STDLIB_H STRINGS_H STRING_H SYS_STAT_H SYS_TYPES_H UNISTD_H
    ATOMIC_BUILTINS DECL_INFINITY DECL_ISINF DECL_ISNAN DECL_NAN OPEN REALLOC SNPRINTF STRCASECMP STRDUP STRERROR
    STRNCASECMP STRTOLL STRTOULL VSNPRINTF)
list(TRANSFORM standard PREPEND HAVE_)
tw_recipe(SOURCES *.c EXCEPT libjson HEADERS . LICENCE COPYING CONFIG_TEXT "${own_strtod}"
    DEFINES ${standard} ${system} STDC_HEADERS SIZEOF_INT=__SIZEOF_INT__ SIZEOF_INT64_T=8 SIZEOF_LONG=__SIZEOF_LONG__
        SIZEOF_LONG_LONG=__SIZEOF_LONG_LONG__ SIZEOF_SIZE_T=__SIZEOF_SIZE_T__ SIZEOF_SSIZE_T=__SIZEOF_SIZE_T__)
