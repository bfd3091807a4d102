add_library(tonewright_cli STATIC
    arguments.c
    dispatch.c
    help.c
    rig_options.c
    rig_setup.c
    bank/blobs.c
    bank/budget.c
    bank/diff.c
    bank/diff_json.c
    bank/json.c
    bank/open.c
    bank/summary.c
    bank/views.c
    batch/batch.c
    batch/clashes.c
    commands/bench.c
    commands/convert.c
    commands/demo.c
    commands/diff.c
    commands/export.c
    commands/info.c
    commands/parameters.c
    commands/render.c
    commands/report.c
    commands/score.c
    commands/survey.c
    commands/verify.c
    commands/voice.c
    console/fatal.c
    console/json_out.c
    console/messages.c
    files/audio_output.c
    files/folders.c
    files/kinds.c
    files/output.c
    files/own_work.c
    files/paths.c
    model/bare_model.c
    model/c_array.c
    model/compare_sound.c
    model/edits.c
    model/impulse_model.c
    model/in_place.c
    model/model_diff.c
    model/model_info.c
    model/models.c
    model/pedal_memory.c
    model/rig_files.c
    model/rig_info.c
    render/batch.c
    render/clipping.c
    render/file.c
    render/pieces.c
    render/pipeline.c
    score/align.c
    score/score.c
    score/take.c
    score/verdict.c
    survey/duplicates.c
    survey/listing.c
    survey/survey.c)
set_target_properties(tonewright_cli PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(tonewright_cli PRIVATE
    tonewright_apps_common tonewright_report tonewright_static tonewright_bank_static tonewright_demo PkgConfig::JsonC
    PkgConfig::SpeexDsp m)
target_link_libraries(tonewright_cli PUBLIC tonewright_program)
include(live/live.cmake)
add_subdirectory(measure)
add_subdirectory(report)

add_executable(tonewright main.c)
set_target_properties(tonewright PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(tonewright PRIVATE tonewright_cli)
