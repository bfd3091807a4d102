add_executable(tonewright
    arguments.c
    audio_input.c
    audio_output.c
    bank_diff.c
    bank_json.c
    bank_summary.c
    bank_views.c
    banks.c
    batch.c
    command_bench.c
    command_convert.c
    command_demo.c
    command_diff.c
    command_export.c
    command_info.c
    command_render.c
    command_report.c
    command_verify.c
    command_voice.c
    folders.c
    json_out.c
    main.c
    messages.c
    model_info.c
    models.c
    output.c
    pieces.c
    pipeline.c
    player.c
    render_batch.c
    render_file.c
    sound.c
    threads.c)
set_target_properties(tonewright PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(tonewright PRIVATE
    tonewright_report tonewright_static tonewright_bank_static tonewright_demo
    PkgConfig::SndFile PkgConfig::JsonC Threads::Threads m)

include(live.cmake)
