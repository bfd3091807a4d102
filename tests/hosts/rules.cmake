# The CLAP and the VST3, in small hosts of our own. Tests with the label `hosts` need real hosts or a display, and belong
# to `make test-hosts`.
set(here ${CMAKE_CURRENT_LIST_DIR})

function(tw_link_host name format module)
    target_sources(${name} PRIVATE ${here}/${format}_host.c ${here}/session.c)
    target_compile_definitions(${name} PRIVATE
        BINARY="$<TARGET_FILE:${module}>" FIXED="${here}/fixed" FORMAT="${format}" TEST_NAME="${name}")
    target_link_libraries(${name} PRIVATE test_support tonewright_player ${${format}_headers} ${CMAKE_DL_LIBS})
    add_dependencies(${name} tonewright ${module})
endfunction()

# Makes the plugin again, with no window, and with all that shares memory between threads instrumented.
function(tw_add_sanitized_plugin name format)
    if(NOT TARGET hosted_player_tsan)
        file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/rig/*.c ${PROJECT_SOURCE_DIR}/src/rig_file/*.c
            ${PROJECT_SOURCE_DIR}/apps/player/*.c ${PROJECT_SOURCE_DIR}/apps/plugin/common/*.c)
        add_library(hosted_player_tsan OBJECT ${sources})
        set_target_properties(hosted_player_tsan PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_COMPILE_COMMANDS OFF)
        target_include_directories(hosted_player_tsan PUBLIC ${PROJECT_SOURCE_DIR}/apps ${PROJECT_SOURCE_DIR}/src)
        target_compile_options(hosted_player_tsan PUBLIC -fsanitize=thread -O1 -g)
        target_link_options(hosted_player_tsan PUBLIC -fsanitize=thread)
        target_link_libraries(hosted_player_tsan PUBLIC tonewright_panel PkgConfig::JsonC PkgConfig::SpeexDsp)
    endif()
    get_target_property(sources tonewright_${format} SOURCES)
    list(FILTER sources EXCLUDE REGEX "(gui|view)\\.c$")
    list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/apps/plugin/${format}/)
    add_library(${name} MODULE ${sources})
    set_target_properties(${name} PROPERTIES
        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} EXPORT_COMPILE_COMMANDS OFF)
    target_compile_definitions(${name} PRIVATE PLUGIN_VERSION="0")
    target_link_options(${name} PRIVATE "LINKER:--version-script=${PROJECT_SOURCE_DIR}/apps/plugin/${format}/exports.map")
    target_link_libraries(${name} PRIVATE hosted_player_tsan ${${format}_headers})
endfunction()

set(clap_headers tonewright_clap_headers)
set(vst3_headers tonewright_travesty)

foreach(format clap vst3)
    if(NOT TARGET tonewright_${format})
        set_target_properties(test_${format} PROPERTIES SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/absent.c)
        continue()
    endif()
    tw_link_host(test_${format} ${format} tonewright_${format})

    foreach(part demands realtime)
        add_executable(test_${format}_${part} ${here}/${part}.c)
        tw_link_host(test_${format}_${part} ${format} tonewright_${format})
        add_test(NAME test_${format}_${part} COMMAND test_${format}_${part})
    endforeach()
    # The plugin must find this program's counting allocator and lock before the C library's.
    set_target_properties(test_${format}_realtime PROPERTIES ENABLE_EXPORTS ON)

    tw_add_thread_sanitizer_test(test_${format}_tsan ${here}/realtime.c)
    if(TARGET test_${format}_tsan)
        tw_add_sanitized_plugin(${format}_tsan ${format})
        tw_link_host(test_${format}_tsan ${format} ${format}_tsan)
        target_compile_definitions(test_${format}_tsan PRIVATE THREAD_SANITIZED TW_SANITIZED)
    endif()

    if(TARGET tonewright_window)
        add_executable(test_${format}_window ${here}/embedding.c)
        tw_link_host(test_${format}_window ${format} tonewright_${format})
        target_link_libraries(test_${format}_window PRIVATE PkgConfig::TONEWRIGHT_Graphics)
        add_test(NAME test_${format}_window COMMAND
            xvfb-run --auto-servernum "--server-args=-screen 0 2048x1280x24" $<TARGET_FILE:test_${format}_window>)
        # Two that start at once can choose the same display.
        set_tests_properties(test_${format}_window PROPERTIES LABELS hosts RESOURCE_LOCK xvfb)
    endif()
endforeach()

function(tw_add_real_host_test host)
    add_test(NAME test_${host} COMMAND sh ${here}/${host}.sh ${PROJECT_BINARY_DIR})
    set_tests_properties(test_${host} PROPERTIES LABELS hosts TIMEOUT 300)
endfunction()

if(TARGET tonewright_clap)
    tw_add_real_host_test(qtractor)
endif()
if(TARGET tonewright_vst3 AND TARGET tonewright_lv2)
    tw_add_real_host_test(ardour)
endif()
