foreach(name test_byte_map test_clipping test_measure test_report_no_memory)
    target_link_libraries(${name} PRIVATE tonewright_report)
endforeach()

target_sources(test_browser PRIVATE ${CMAKE_CURRENT_LIST_DIR}/browser.c)
set_tests_properties(test_browser PROPERTIES TIMEOUT 600)

# This links only while the report needs nothing of the libraries but their public functions.
add_executable(report_with_shared_libraries ${CMAKE_CURRENT_LIST_DIR}/empty_main.c
    $<TARGET_OBJECTS:tonewright_report> $<TARGET_OBJECTS:tonewright_measure>
    $<TARGET_OBJECTS:tonewright_base> $<TARGET_OBJECTS:tonewright_common>)
target_link_libraries(report_with_shared_libraries
    PRIVATE tonewright_shared tonewright_bank_shared PkgConfig::JsonC PkgConfig::KissFft m)
