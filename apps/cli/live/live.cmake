# Only JACK's headers are used here. The library is opened when `live` runs, so the command starts without it.
if(TONEWRIGHT_LIVE)
    pkg_check_modules(Jack QUIET IMPORTED_TARGET GLOBAL jack)
endif()
target_sources(tonewright_cli PRIVATE commands/live.c)
if(TONEWRIGHT_LIVE AND Jack_FOUND)
    target_sources(tonewright_cli PRIVATE
        live/client.c live/connect.c live/display.c live/jack.c live/keys.c live/knobs.c live/loop.c
        live/session.c live/setlist.c live/stop.c)
    target_link_libraries(tonewright_cli PRIVATE tonewright_player)
    target_include_directories(tonewright_cli SYSTEM PRIVATE ${Jack_INCLUDE_DIRS})
else()
    message(STATUS "\"tonewright live\" is left out: it needs TONEWRIGHT_LIVE and the headers of JACK")
    target_sources(tonewright_cli PRIVATE live/absent.c)
endif()
