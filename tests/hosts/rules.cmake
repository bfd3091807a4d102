# The CLAP and the VST3, in small hosts of our own. Tests with the label `hosts` need real hosts or a display, and belong
# to `make test-hosts`.
set(here ${CMAKE_CURRENT_LIST_DIR})
include(${here}/../player/sanitized.cmake)

function(tw_link_host name format module)
    target_sources(${name} PRIVATE ${here}/${format}_host.c ${here}/session.c)
    target_compile_definitions(${name} PRIVATE
        BINARY="$<TARGET_FILE:${module}>" FIXED_FILES="${here}/fixed" FORMAT="${format}" TEST_NAME="${name}")
    target_link_libraries(${name} PRIVATE test_support tonewright_player ${${format}_headers} ${CMAKE_DL_LIBS})
    add_dependencies(${name} tonewright ${module})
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
        tw_add_sanitized_plugin(${format} tonewright_${format} tonewright_plugin_common)
        target_link_libraries(${format}_tsan PRIVATE tonewright_panel ${${format}_headers})
        tw_link_host(test_${format}_tsan ${format} ${format}_tsan)
        target_compile_definitions(test_${format}_tsan PRIVATE THREAD_SANITIZED TW_SANITIZED)
    endif()

    if(TARGET tonewright_window)
        add_executable(test_${format}_window ${here}/embedding.c)
        if(WIN32)
            target_sources(test_${format}_window PRIVATE ${here}/parent_windows.c)
        else()
            target_sources(test_${format}_window PRIVATE ${here}/parent_x11.c window/screen.c)
        endif()
        tw_link_host(test_${format}_window ${format} tonewright_${format})
        target_link_libraries(test_${format}_window PRIVATE PkgConfig::TONEWRIGHT_Graphics)
        add_test(NAME test_${format}_window COMMAND test_${format}_window)
        set_tests_properties(test_${format}_window PROPERTIES LABELS hosts TIMEOUT 300)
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
