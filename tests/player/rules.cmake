foreach(name test_auto_quality test_player test_player_threads test_tuner)
    target_link_libraries(${name} PRIVATE tonewright_player)
endforeach()

include(${CMAKE_CURRENT_LIST_DIR}/sanitized.cmake)
if(TARGET player_tsan)
    tw_add_thread_sanitizer_test(test_player_threads_tsan player/test_player_threads.c)
    target_link_libraries(test_player_threads_tsan PRIVATE player_tsan)
endif()
