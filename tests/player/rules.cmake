foreach(name test_auto_quality test_player test_player_threads test_tuner)
    target_link_libraries(${name} PRIVATE tonewright_player)
endforeach()

# Only the player, the rig and the rig file share memory between threads, so only they are compiled again.
get_target_property(player_sources tonewright_player SOURCES)
list(TRANSFORM player_sources PREPEND ${PROJECT_SOURCE_DIR}/apps/player/)
file(GLOB shared_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/rig/*.c ${PROJECT_SOURCE_DIR}/src/rig_file/*.c)
tw_add_thread_sanitizer_test(test_player_threads_tsan player/test_player_threads.c ${player_sources} ${shared_sources})
if(TARGET test_player_threads_tsan)
    target_link_libraries(test_player_threads_tsan PRIVATE tonewright_apps_common)
endif()
