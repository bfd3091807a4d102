# Each asset becomes a list of bytes for a C file to include. Editing one runs this again as part of the build.
foreach(asset page.css byte_map.js chart.js collection.css collection.js)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS assets/${asset})
    file(READ assets/${asset} digits HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
    file(GENERATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${asset}.inc CONTENT "${bytes}\n")
endforeach()

add_library(tonewright_report STATIC
    bank_marks.c
    bank_text.c
    chart.c
    clipping.c
    collection.c
    facts.c
    flow.c
    frame.c
    glossary.c
    html.c
    measure.c
    model_facts.c
    model_notes.c
    model_text.c
    page.c
    phrase.c
    source.c
    span_runs.c
    span_tree.c
    truncation.c
    view_bank.c
    view_budget.c
    view_clipping.c
    view_differences.c
    view_layers.c
    view_map.c
    view_model.c
    view_phonemes.c
    view_records.c
    view_sound.c
    view_summary.c
    view_voice.c
    views.c)
set_target_properties(tonewright_report PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(tonewright_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(tonewright_report
    PUBLIC tonewright_measure tonewright_static tonewright_bank_static
    PRIVATE PkgConfig::JsonC m)
