foreach(name test_command_no_memory test_compare_sound test_pieces)
    target_link_libraries(${name} PRIVATE tonewright_cli)
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/cli)
endforeach()
