tw_build_dependency(libogg)
tw_recipe(SOURCES lib/*.c EXCEPT barkmel psytune tone vorbisfile HEADERS include INCLUDES lib USES tonewright_libogg
    LICENCE COPYING
    LIGHTLY_OPTIMISED)
