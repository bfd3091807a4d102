# What the command and the plugin share.
add_library(tonewright_apps_common STATIC
    atomic_file.c audio_input.c audio_length.c content.c file_view.c impulse.c listener.c sound_file.c text.c
    trailer.c)
set_target_properties(tonewright_apps_common PROPERTIES
    POSITION_INDEPENDENT_CODE ON ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(tonewright_apps_common PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(tonewright_apps_common PUBLIC tonewright_os tonewright_static PkgConfig::SndFile m)

add_subdirectory(demo)
