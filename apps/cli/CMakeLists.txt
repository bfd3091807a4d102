add_library(tonewright_cli STATIC
    arguments.c
    audio_output.c
    bare_model.c
    batch.c
    clashes.c
    clock.c
    compare_sound.c
    dispatch.c
    fatal.c
    folders.c
    help.c
    impulse_model.c
    json_out.c
    kinds.c
    messages.c
    model_info.c
    models.c
    output.c
    own_work.c
    paths.c
    rig_options.c
    temporary.c
    threads.c
    bank/blobs.c
    bank/budget.c
    bank/diff.c
    bank/json.c
    bank/open.c
    bank/summary.c
    bank/views.c
    commands/bench.c
    commands/convert.c
    commands/demo.c
    commands/diff.c
    commands/export.c
    commands/info.c
    commands/render.c
    commands/report.c
    commands/verify.c
    commands/voice.c
    render/batch.c
    render/file.c
    render/pieces.c
    render/pipeline.c)
set_target_properties(tonewright_cli PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(tonewright_cli PRIVATE
    tonewright_apps_common tonewright_report tonewright_static tonewright_bank_static tonewright_demo PkgConfig::JsonC m)
include(live/live.cmake)
add_subdirectory(report)

add_executable(tonewright main.c)
set_target_properties(tonewright PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(tonewright PRIVATE tonewright_cli)
