file(COPY "${source}/include/lame.h" DESTINATION "${generated}/lame")
tw_recipe(SOURCES libmp3lame/*.c INCLUDES include libmp3lame LICENCE COPYING LICENSE LGPL
    DEFINES STDC_HEADERS HAVE_ERRNO_H HAVE_FCNTL_H HAVE_LIMITS_H HAVE_STDINT_H ieee754_float32_t=float
    LIGHTLY_OPTIMISED)
