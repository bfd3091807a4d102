# Only JACK's headers are used here. The library is opened when `live` runs, so the command starts without it.
if(TONEWRIGHT_LIVE)
    pkg_check_modules(Jack QUIET IMPORTED_TARGET GLOBAL jack)
endif()
target_sources(tonewright_cli PRIVATE command_live.c)
if(TONEWRIGHT_LIVE AND Jack_FOUND)
    target_sources(tonewright_cli PRIVATE
        live_client.c live_connect.c live_display.c live_jack.c live_keys.c live_session.c live_setlist.c
        live_stop.c)
    target_include_directories(tonewright_cli SYSTEM PRIVATE ${Jack_INCLUDE_DIRS})
    target_link_libraries(tonewright_cli PRIVATE ${CMAKE_DL_LIBS})
else()
    message(STATUS "\"tonewright live\" is left out: it needs TONEWRIGHT_LIVE and the headers of JACK")
    target_sources(tonewright_cli PRIVATE live_absent.c)
endif()
