if(NOT TARGET tonewright_clap_headers)
    message(STATUS "The CLAP is left out: it needs CLAP's headers (dpf-source on Debian and Ubuntu)")
    return()
endif()

tw_add_plugin(tonewright_clap FILE tonewright.clap HEADERS tonewright_clap_headers
    SOURCES entry.c parameters.c plugin.c ports.c WINDOW_SOURCE gui.c)

set(TONEWRIGHT_CLAP_DIR lib/clap CACHE STRING "Where to install the CLAP: absolute, or under the prefix")
install(TARGETS tonewright_clap LIBRARY DESTINATION ${TONEWRIGHT_CLAP_DIR} COMPONENT plugin)
install(TARGETS tonewright_clap LIBRARY DESTINATION .clap COMPONENT home EXCLUDE_FROM_ALL)
