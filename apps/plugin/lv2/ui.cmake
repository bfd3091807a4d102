# The window's binary. `window_description` is its part of the manifest.
add_library(tonewright_lv2_ui MODULE ui.c)
target_link_libraries(tonewright_lv2_ui PRIVATE tonewright_window PkgConfig::Lv2)

# It is never unloaded, because an amp that its copy of the player has built goes on using its code.
set(ui_exports ${CMAKE_CURRENT_SOURCE_DIR}/ui_exports.map)
target_link_options(tonewright_lv2_ui PRIVATE
    "LINKER:--version-script=${ui_exports}" "LINKER:-z,now" "LINKER:-z,nodelete")
set_target_properties(tonewright_lv2_ui PROPERTIES
    PREFIX "" OUTPUT_NAME tonewright_ui LIBRARY_OUTPUT_DIRECTORY "$<1:${bundle}>" LINK_DEPENDS ${ui_exports})
add_dependencies(tonewright_lv2 tonewright_lv2_ui)
install(TARGETS tonewright_lv2_ui LIBRARY DESTINATION ${TONEWRIGHT_LV2_DIR}/tonewright.lv2 COMPONENT plugin)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS bundle/ui.ttl.in)
file(READ bundle/ui.ttl.in window_description)
string(CONFIGURE "${window_description}" window_description @ONLY)
