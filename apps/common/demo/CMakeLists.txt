add_library(tonewright_demo STATIC amp.c cabinet.c riff.c)
set_target_properties(tonewright_demo PROPERTIES
    POSITION_INDEPENDENT_CODE ON ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(tonewright_demo PRIVATE tonewright_static PkgConfig::JsonC m)
