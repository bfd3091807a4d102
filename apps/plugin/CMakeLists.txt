# The CLAP and the VST3, and what they share.

add_library(tonewright_plugin_common STATIC EXCLUDE_FROM_ALL common/host_parameters.c common/hosted_player.c)
set_target_properties(tonewright_plugin_common PROPERTIES
    POSITION_INDEPENDENT_CODE ON ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(tonewright_plugin_common PUBLIC tonewright_panel)

# Makes the module FILE, under the build folder, of SOURCES and, if there is a window, WINDOW_SOURCE. It exports only
# what the exports.map or .def beside them lists. Binding at load time keeps the dynamic linker off the audio thread.
function(tw_add_plugin name)
    cmake_parse_arguments(PARSE_ARGV 1 plugin "" "FILE;HEADERS;WINDOW_SOURCE" SOURCES)
    add_library(${name} MODULE ${plugin_SOURCES})
    target_link_libraries(${name} PRIVATE tonewright_plugin_common ${plugin_HEADERS})
    target_compile_definitions(${name} PRIVATE PLUGIN_VERSION="${PROJECT_VERSION}")
    if(TARGET tonewright_window)
        target_sources(${name} PRIVATE ${plugin_WINDOW_SOURCE})
        target_link_libraries(${name} PRIVATE tonewright_window)
    endif()
    if(WIN32)
        set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.def)
        target_sources(${name} PRIVATE ${exports})
    else()
        set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
        target_link_options(${name} PRIVATE "LINKER:--version-script=${exports}" "LINKER:-z,now")
    endif()
    cmake_path(GET plugin_FILE PARENT_PATH folder)
    cmake_path(GET plugin_FILE FILENAME file)
    # The generator expression keeps multi-configuration generators from adding a folder.
    set_target_properties(${name} PROPERTIES PREFIX "" SUFFIX "" OUTPUT_NAME ${file}
        LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/${folder}>" LINK_DEPENDS ${exports})
endfunction()

add_subdirectory(clap)
add_subdirectory(vst3)
