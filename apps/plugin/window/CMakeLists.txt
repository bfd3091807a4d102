# The panel needs no display, so it is built and tested even where the window cannot be.
add_library(tonewright_panel STATIC
    browser.c builder.c captions.c folder.c input.c layout.c layout_chain.c layout_pages.c panel.c values.c)
set_target_properties(tonewright_panel PROPERTIES
    POSITION_INDEPENDENT_CODE ON ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(tonewright_panel PUBLIC tonewright_player)

if(NOT TARGET tonewright_pugl OR NOT TARGET tonewright_nanovg)
    message(STATUS "The plugins' window is left out: it needs pugl, NanoVG, and the headers of X11, OpenGL and "
                   "fontconfig (dpf-source, libgl-dev and libfontconfig-dev on Debian and Ubuntu)")
    return()
endif()

if(WIN32)
    set(native keyboard_windows.c system_fonts_windows.c visibility_windows.c window_class_windows.c)
else()
    set(native keyboard_x11.c system_fonts_fontconfig.c visibility_x11.c)
endif()
add_library(tonewright_window STATIC
    canvas.c draw.c draw_files.c draw_knobs.c draw_meters.c fonts.c pictures.c surface.c window.c ${native})
set_target_properties(tonewright_window PROPERTIES
    POSITION_INDEPENDENT_CODE ON ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(tonewright_window INTERFACE TW_HAVE_WINDOW)
target_link_libraries(tonewright_window PUBLIC tonewright_panel
    PRIVATE tonewright_pugl tonewright_nanovg PkgConfig::TONEWRIGHT_Graphics)
