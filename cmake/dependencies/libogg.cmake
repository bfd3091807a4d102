tw_set_xiph_types()
set(INCLUDE_INTTYPES_H 0)
set(INCLUDE_STDINT_H 1)
set(INCLUDE_SYS_TYPES_H 0)
configure_file("${source}/include/ogg/config_types.h.in" "${generated}/ogg/config_types.h")

tw_recipe(SOURCES src/*.c HEADERS include LICENCE COPYING)
