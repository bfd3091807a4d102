tw_recipe(SOURCES *.c EXCEPT gz.* infback compress uncompr HEADERS . LICENCE LICENSE)
