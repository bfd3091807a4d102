tw_recipe(SOURCES *.c EXCEPT gz.* infback compress uncompr HEADERS . LICENCE LICENSE)
target_compile_definitions(tonewright_zlib PRIVATE fdopen=fdopen) # Or it takes today's macOS for Mac OS 9, which had none.
