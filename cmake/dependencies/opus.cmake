file(GLOB headers "${source}/include/*.h")
file(COPY ${headers} DESTINATION "${generated}/opus")

tw_recipe(SOURCES src/*.c celt/*.c silk/*.c silk/float/*.c EXCEPT .*_demo opus_compare opus_projection.* mapping_matrix
    INCLUDES include celt silk silk/float DEFINES OPUS_BUILD VAR_ARRAYS HAVE_LRINT HAVE_LRINTF ENABLE_HARDENING
    PUBLIC_DEFINES OPUS_EXPORT= LICENCE COPYING
    LIGHTLY_OPTIMISED)
