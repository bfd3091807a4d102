foreach(name test_command_no_memory test_faults test_mistakes test_render)
    add_dependencies(${name} tonewright)
endforeach()

foreach(name test_command_no_memory test_compare_sound test_pieces)
    target_link_libraries(${name} PRIVATE tonewright_cli)
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/cli)
endforeach()

target_sources(test_faults PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/live/child.c)
