foreach(name test_byte_map test_clipping test_measure test_report_no_memory)
    target_link_libraries(${name} PRIVATE tonewright_report)
endforeach()

target_sources(test_browser PRIVATE ${CMAKE_CURRENT_LIST_DIR}/browser.c)
set_tests_properties(test_browser PROPERTIES TIMEOUT 600)
