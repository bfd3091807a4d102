add_executable(tonewright
    arguments.c
    audio_output.c
    command_bench.c
    command_demo.c
    command_render.c
    main.c
    messages.c
    output.c
    player.c)
set_target_properties(tonewright PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(tonewright PRIVATE tonewright_static tonewright_demo PkgConfig::SndFile PkgConfig::JsonC m)
