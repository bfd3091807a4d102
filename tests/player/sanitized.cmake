# The player and the plugins under ThreadSanitizer. Only the player, the rig and the rig file share memory between
# threads, so only they are compiled again, and once for all the tests.
include_guard()
if(NOT THREAD_SANITIZER_RUNS OR TONEWRIGHT_SANITIZE)
    return()
endif()

file(GLOB shared_sources CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/src/rig/*.c ${PROJECT_SOURCE_DIR}/src/rig_file/*.c ${PROJECT_SOURCE_DIR}/apps/player/*.c)
add_library(player_tsan OBJECT ${shared_sources})
set_target_properties(player_tsan PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(player_tsan PUBLIC ${PROJECT_SOURCE_DIR}/apps ${PROJECT_SOURCE_DIR}/src)
target_compile_options(player_tsan PUBLIC -fsanitize=thread -O1 -g)
target_link_options(player_tsan PUBLIC -fsanitize=thread)
target_link_libraries(player_tsan PUBLIC tonewright_apps_common PkgConfig::JsonC PkgConfig::SpeexDsp m)

# Makes the module `format`_tsan of the sources of the targets that follow, without the window.
function(tw_add_sanitized_plugin format)
    set(name ${format}_tsan)
    add_library(${name} MODULE)
    foreach(target ${ARGN})
        get_target_property(folder ${target} SOURCE_DIR)
        get_target_property(sources ${target} SOURCES)
        list(FILTER sources EXCLUDE REGEX "(gui|view)\\.c$")
        list(TRANSFORM sources PREPEND ${folder}/)
        target_sources(${name} PRIVATE ${sources})
    endforeach()
    set_target_properties(${name} PROPERTIES
        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} EXPORT_COMPILE_COMMANDS OFF)
    target_compile_definitions(${name} PRIVATE PLUGIN_VERSION="0")
    target_link_options(${name} PRIVATE "LINKER:--version-script=${PROJECT_SOURCE_DIR}/apps/plugin/${format}/exports.map")
    target_link_libraries(${name} PRIVATE player_tsan)
endfunction()
