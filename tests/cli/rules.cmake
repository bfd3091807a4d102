foreach(name test_command_no_memory test_compare_sound test_pieces)
    target_link_libraries(${name} PRIVATE tonewright_cli)
endforeach()
target_link_libraries(test_audio_input PRIVATE tonewright_apps_common)
