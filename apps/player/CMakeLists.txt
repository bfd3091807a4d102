# What `live` and the plugins share.
add_library(tonewright_player STATIC
    audio.c auto_quality.c files.c midi.c midi_map.c pitch.c player.c requests.c saving.c sound.c tuner.c
    values.c view.c)
set_target_properties(tonewright_player PROPERTIES
    POSITION_INDEPENDENT_CODE ON ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(tonewright_player PUBLIC tonewright_apps_common m)
