target_link_libraries(test_measure PRIVATE tonewright_report)
target_link_libraries(test_byte_map PRIVATE tonewright_report)

add_dependencies(test_page tonewright)
add_dependencies(test_browser tonewright)
target_sources(test_browser PRIVATE ${CMAKE_CURRENT_LIST_DIR}/browser.c)
set_tests_properties(test_browser PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
