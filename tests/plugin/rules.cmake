set(plugin_tests test_plugin_bundle test_plugin_carla test_plugin_hosts test_plugin_mod test_plugin_no_memory
    test_plugin_rigs test_plugin_sound test_plugin_state test_plugin_threads)

pkg_check_modules(Lilv QUIET IMPORTED_TARGET lilv-0)
if(NOT TARGET tonewright_lv2 OR NOT Lilv_FOUND)
    set_target_properties(${plugin_tests} PROPERTIES SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/absent.c)
    return()
endif()

add_library(test_host STATIC plugin/carla.c plugin/fixtures.c plugin/host.c)
target_link_libraries(test_host PUBLIC test_support PkgConfig::Lilv tonewright_static)
target_compile_definitions(test_host PUBLIC BUNDLE="${PROJECT_BINARY_DIR}/tonewright.lv2")
foreach(name ${plugin_tests})
    target_link_libraries(${name} PRIVATE test_host)
    add_dependencies(${name} tonewright_lv2)
endforeach()

target_compile_definitions(test_plugin_bundle PRIVATE CMAKE="${CMAKE_COMMAND}" BUILD="${PROJECT_BINARY_DIR}")

target_link_libraries(test_plugin_no_memory PRIVATE tonewright_plugin)
target_link_libraries(test_plugin_rigs PRIVATE tonewright_player)

# The plugin must find this program's counting allocator and lock before the C library's.
set_target_properties(test_plugin_hosts PROPERTIES ENABLE_EXPORTS ON)
target_link_libraries(test_plugin_hosts PRIVATE ${CMAKE_DL_LIBS})

target_compile_definitions(test_plugin_threads PRIVATE TEST_NAME="plugin_threads")
include(${CMAKE_CURRENT_LIST_DIR}/../player/sanitized.cmake)
if(TARGET player_tsan)
    set(sanitized_bundle ${CMAKE_CURRENT_BINARY_DIR}/sanitized.lv2)
    foreach(part manifest common mono stereo)
        configure_file(${PROJECT_BINARY_DIR}/tonewright.lv2/${part}.ttl ${sanitized_bundle}/${part}.ttl COPYONLY)
    endforeach()
    tw_add_sanitized_plugin(lv2 tonewright_plugin)
    target_link_libraries(lv2_tsan PRIVATE PkgConfig::Lv2)
    set_target_properties(lv2_tsan PROPERTIES
        PREFIX "" OUTPUT_NAME tonewright LIBRARY_OUTPUT_DIRECTORY "$<1:${sanitized_bundle}>")

    tw_add_thread_sanitizer_test(test_plugin_threads_tsan plugin/test_plugin_threads.c plugin/fixtures.c plugin/host.c)
    target_compile_definitions(test_plugin_threads_tsan PRIVATE BUNDLE="${sanitized_bundle}" TEST_NAME="plugin_threads_tsan")
    target_link_libraries(test_plugin_threads_tsan PRIVATE PkgConfig::Lilv)
    add_dependencies(test_plugin_threads_tsan tonewright lv2_tsan)
endif()
