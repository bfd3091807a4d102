pkg_check_modules(Lv2 QUIET IMPORTED_TARGET GLOBAL lv2>=1.18)
if(NOT Lv2_FOUND)
    message(STATUS "The LV2 is left out: it needs the headers of LV2 1.18 or later (lv2-dev on Debian and Ubuntu)")
    return()
endif()

set(bundle ${PROJECT_BINARY_DIR}/tonewright.lv2)

add_library(tonewright_plugin OBJECT
    archive.c log.c patch.c plugin.c ports.c state_restore.c state_save.c triple_buffer.c uris.c)
set_target_properties(tonewright_plugin PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(tonewright_plugin PUBLIC tonewright_player PkgConfig::Lv2 m)

add_library(tonewright_lv2 MODULE)
target_link_libraries(tonewright_lv2 PRIVATE tonewright_plugin)

# The library's own symbols are hidden too, so that a host can load other versions of it beside this one. Binding at
# load time keeps the dynamic linker out of the first run.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(tonewright_lv2 PRIVATE "LINKER:--version-script=${exports}" "LINKER:-z,now")

# The generator expression keeps multi-configuration generators from adding a folder.
set_target_properties(tonewright_lv2 PROPERTIES
    PREFIX "" OUTPUT_NAME tonewright LIBRARY_OUTPUT_DIRECTORY "$<1:${bundle}>" LINK_DEPENDS ${exports})

include(ports.cmake)

function(tw_describe_plugin layout name matched_index)
    math(EXPR midi_index "${matched_index} + 1")
    tw_describe_parameters(${midi_index})
    set(audio_file ${CMAKE_CURRENT_SOURCE_DIR}/bundle/${layout}_audio.ttl.in)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${audio_file})
    file(READ ${audio_file} audio)
    configure_file(bundle/plugin.ttl.in ${bundle}/${layout}.ttl @ONLY)
endfunction()

tw_describe_plugin(mono "Tonewright" 22)
tw_describe_plugin(stereo "Tonewright Stereo" 24)
configure_file(bundle/common.ttl ${bundle}/common.ttl COPYONLY)

# Hosts look in lib/lv2, and not in the architecture's own folder that CMAKE_INSTALL_LIBDIR may name.
set(TONEWRIGHT_LV2_DIR lib/lv2 CACHE STRING "Where to install the plugin's bundle: absolute, or under the prefix")
if(TARGET tonewright_window)
    include(ui.cmake)
endif()
configure_file(bundle/manifest.ttl.in ${bundle}/manifest.ttl @ONLY)
install(TARGETS tonewright_lv2 LIBRARY DESTINATION ${TONEWRIGHT_LV2_DIR}/tonewright.lv2 COMPONENT plugin)
install(FILES ${bundle}/manifest.ttl ${bundle}/common.ttl ${bundle}/mono.ttl ${bundle}/stereo.ttl
    DESTINATION ${TONEWRIGHT_LV2_DIR}/tonewright.lv2 COMPONENT plugin)
install(DIRECTORY ${bundle} DESTINATION .lv2 USE_SOURCE_PERMISSIONS COMPONENT home EXCLUDE_FROM_ALL)
