tw_set_xiph_types()
set(INCLUDE_STDINT "#include <stdint.h>")
configure_file("${source}/include/speex/speexdsp_config_types.h.in" "${generated}/speexdsp_config_types.h")

tw_recipe(SOURCES libspeexdsp/resample.c HEADERS include DEFINES FLOATING_POINT EXPORT= VAR_ARRAYS LICENCE COPYING
    CONFIG_TEXT "#ifdef __SSE2__\n#define USE_SSE\n#define USE_SSE2\n#endif\n")
