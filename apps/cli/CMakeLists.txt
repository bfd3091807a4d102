add_library(tonewright_cli STATIC
    arguments.c
    audio_output.c
    bank_budget.c
    bank_diff.c
    bank_json.c
    bank_summary.c
    bank_views.c
    banks.c
    batch.c
    blobs.c
    clashes.c
    clock.c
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
    compare_sound.c
    dispatch.c
    folders.c
    impulse_model.c
    json_out.c
    kinds.c
    messages.c
    model_info.c
    models.c
    output.c
    own_work.c
    paths.c
    pieces.c
    pipeline.c
    player.c
    render_batch.c
    render_file.c
    sound.c
    temporary.c
    threads.c
    trouble.c)
set_target_properties(tonewright_cli PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(tonewright_cli PRIVATE
    tonewright_frontend tonewright_report tonewright_static tonewright_bank_static tonewright_demo PkgConfig::JsonC m)
include(live.cmake)

add_executable(tonewright main.c)
set_target_properties(tonewright PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(tonewright PRIVATE tonewright_cli)
